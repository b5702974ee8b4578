// Wrong on P1002: the horse's own square is left free.
#include <stdio.h>
#include <stdlib.h>

long long paths[22][22] = {{0, 1}};

int main() {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
}
