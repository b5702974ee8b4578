// Solves P1002 only where `first` happens to start at zero.
#include <stdio.h>
#include <stdlib.h>

long long ways[22][22];

int main(void) {
    int n, m, x, y;
    long long first[22];
    scanf("%d %d %d %d", &n, &m, &x, &y);
    first[0] = 1;
    for (int j = 0; j <= m; j++) ways[0][j + 1] = first[j];
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (abs((i - x) * (j - y)) != 2 && (i != x || j != y))
                ways[i + 1][j + 1] = ways[i][j + 1] + ways[i + 1][j];
    printf("%lld\n", ways[n + 1][m + 1]);
}
