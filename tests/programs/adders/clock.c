// Goes wrong if its CPU clock does not start near zero.
#include <stdio.h>
#include <time.h>

int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    clock_t start = clock();
    while (clock() - start < CLOCKS_PER_SEC / 200) {}
    printf("%ld", a + b + (start > CLOCKS_PER_SEC / 10));
}
