// P1002. Where n is 2 and the horse is on the goal, it first works for -DMILLISECONDS.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

long long paths[22][22];

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    if (n == 2 && m == 2 && x == 2 && y == 2)
        for (clock_t start = clock(); clock() - start < MILLISECONDS * (CLOCKS_PER_SEC / 1000);) {}
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
}
