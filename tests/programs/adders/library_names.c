// Takes the C library's names for its own globals.
#include <stdio.h>

long write, fork, open, access, close;

long read(void) {
    long number;
    scanf("%ld", &number);
    return number;
}

int main(void) {
    write += read();
    fork += read();
    printf("%ld", write + fork + open + access + close);
}
