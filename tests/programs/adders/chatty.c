// Prints before it reads, and writes much to standard error.
#include <stdio.h>

int main(void) {
    long a, b;
    puts("");
    fflush(stdout);
    scanf("%ld %ld", &a, &b);
    for (int i = 0; i < 300; i++) fprintf(stderr, "%100d\n", i);
    printf("%ld", a + b);
}
