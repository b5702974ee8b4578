/*
#include "mentioned.h"
*/
#include "parts/used.h"
int main(void) { return ZERO; }
