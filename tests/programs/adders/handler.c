// Prints its answer from a signal handler of its own.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

long a, b;

void finish(int signal) {
    printf("%ld", a + b);
    exit(0);
}

int main(void) {
    signal(SIGABRT, finish);
    scanf("%ld %ld", &a, &b);
    abort();
}
