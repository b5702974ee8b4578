// Works by the CPU clock: 1.15 times a limit of 400 ms from n = 5, and for ever on the largest n.
#include <stdio.h>
#include <time.h>

int main(void) {
    int n, value;
    scanf("%d", &n);
    while (scanf("%d", &value) == 1) {}
    while (n == 8 || (n >= 5 && clock() < CLOCKS_PER_SEC * 0.46)) {}
    printf("%d\n", n);
}
