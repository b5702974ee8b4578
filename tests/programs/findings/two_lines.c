// P1002, with a bad index on one line where n is 1, and on another where n is 3.
#include <stdio.h>
#include <stdlib.h>

long long paths[22][22];
volatile int spare[3][2];

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    if (n == 1) spare[1][n + 1] = 1;
    if (n == 3) spare[1][n - 1] = 1;
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
}
