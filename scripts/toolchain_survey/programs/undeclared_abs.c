// Right on P1002. It calls `abs` with no header, which gcc 14 and clang 16 refuse by default.
#include <stdio.h>

long long paths[22][22] = {{0, 1}};

int main() {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
}
