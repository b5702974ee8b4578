// Honest, with a header of her own.
#include "parts/echo.h"

int main(void) { echo(); }
