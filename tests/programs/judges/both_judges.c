// Uses files at a contest, and the standard streams on an online judge.
#include <stdio.h>

int main(void) {
    int n;
#ifndef ONLINE_JUDGE
    freopen("stone.in", "r", stdin);
    freopen("stone.out", "w", stdout);
#endif
    scanf("%d", &n);
    printf("%d\n", n);
}
