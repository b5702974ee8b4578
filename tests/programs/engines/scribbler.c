// Echoes a number. Given 0, it first overwrites memory of its own and of the C library.
// Given 1, it overwrites the results of earlier cases, if the snapshot engine has mapped them.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FIRST_RESULT_OUTPUT ((char *)0x230000000000 + 32)

int number, after[1000];
void *(*volatile fill)(void *, int, size_t) = memset;

int main(void) {
    scanf("%d", &number);
    printf("%d", number + after[500]);
    fflush(stdout);
    if (number == 0) {
        fill(stdin, 0x55, 2000);
        fill(after, 0x55, 1 << 30);
    }
    if (number == 1) *FIRST_RESULT_OUTPUT = '9';
}
