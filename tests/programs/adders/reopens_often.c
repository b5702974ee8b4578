// Reads its input twice, and writes to a log before and after each part of the answer.
#include <stdio.h>

int main(void) {
    long a, b;
    freopen("sum.in", "r", stdin);
    scanf("%ld", &a);
    freopen("sum.in", "r", stdin);
    scanf("%ld %ld", &a, &b);
    freopen("sum.log", "w", stdout);
    printf("starting with a long line\n");
    freopen("sum.out", "w", stdout);
    char digits[32];
    sprintf(digits, "%ld", a + b);
    putchar(digits[0]);
    freopen("sum.log", "a", stdout);
    printf("half way\n");
    freopen("sum.out", "a", stdout);
    printf("%s", digits + 1);
    freopen("CON", "w", stdout);
    printf("done\n");
}
