/* Named files, a pause, and a main that returns nothing. */
#include <stdio.h>
#include <stdlib.h>
#include "p1002.h"

void main() {
    int n, m, x, y;
    freopen("pawn.in", "r", stdin);
    freopen("pawn.out", "w", stdout);
    scanf("%d%d%d%d", &n, &m, &x, &y);
    system("pause");
    printf("%lld\n", count_paths(n, m, x, y));
}
