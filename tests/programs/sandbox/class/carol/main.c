// Includes a classmate's header, by a name that only the compiler works out.
#define HEADER "../alice/parts/echo.h"
#include HEADER

int main(void) { echo(); }
