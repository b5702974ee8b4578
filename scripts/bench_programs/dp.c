// A correct solution of P1002 in C.
#include <stdio.h>
#include <stdlib.h>

long long paths[22][22];

int main(void) {
    int n, m, x, y;
    if (scanf("%d %d %d %d", &n, &m, &x, &y) != 4) {
        return 1;
    }
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            int blocked = (i == x && j == y) || abs((i - x) * (j - y)) == 2;
            paths[i + 1][j + 1] = blocked ? 0 : paths[i][j + 1] + paths[i + 1][j];
        }
    }
    printf("%lld\n", paths[n + 1][m + 1]);
    return 0;
}
