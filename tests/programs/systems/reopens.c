// Right on P1002. The judge gives it named files, unless GUARDED is defined.
#include <stdio.h>
#include <stdlib.h>

long long paths[22][22] = {{0, 1}};

int main(void) {
#ifndef GUARDED
    freopen("pawn.in", "r", stdin);
    freopen("pawn.out", "w", stdout);
#endif
    int n, m, x, y;
#ifdef BY_DEVICE
    fscanf(fopen("/dev/stdin", "r"), "%d%d%d%d", &n, &m, &x, &y);
#else
    scanf("%d%d%d%d", &n, &m, &x, &y);
#endif
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
    return 0;
}
