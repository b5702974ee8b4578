// Sleeps briefly, and runs a command.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    usleep(1000);
    printf("%ld", a + b + system("true"));
}
