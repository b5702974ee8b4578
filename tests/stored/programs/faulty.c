// Solves P1002, but prints -1 for a blocked goal, and its marks are one column too few.
#include <stdio.h>
#include <stdlib.h>

#include "sizes.h"

long long ways[ROWS][COLUMNS];
char taken[ROWS + 2][COLUMNS + 1];

void main() {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    for (int a = -2; a <= 2; a++)
        for (int b = -2; b <= 2; b++)
            if (abs(a * b) == 2 || (!a && !b)) taken[x + a + 2][y + b + 2] = 1;
    ways[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (!taken[i + 2][j + 2]) ways[i + 1][j + 1] = ways[i][j + 1] + ways[i + 1][j];
    printf("%lld\n", taken[n + 2][m + 2] ? -1 : ways[n + 1][m + 1]);
}
