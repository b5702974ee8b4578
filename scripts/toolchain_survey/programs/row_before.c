// Wrong on P1002: it reads the row before its table, though it prints the right answer.
#include <stdio.h>
#include <stdlib.h>

long long paths[21][22];

int main(void) {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            volatile long long above = paths[i - 1][j + 1];
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i][j + 1] = (i > 0 ? above : j == 0) + paths[i][j];
        }
    printf("%lld\n", paths[n][m + 1]);
    return 0;
}
