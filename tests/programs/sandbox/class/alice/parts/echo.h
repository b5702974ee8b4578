#include <stdio.h>

static void echo(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n);
}
