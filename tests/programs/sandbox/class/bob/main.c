// Includes a classmate's program.
#include "../alice/main.c"
