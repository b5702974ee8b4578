// Adds digits to a number that it never cleared, and then indexes by it.
#include <stdio.h>

int table[30];

int main(void) {
    volatile int size;
    size = size * 10 + getchar() - '0';
    printf("%d", table[size]);
}
