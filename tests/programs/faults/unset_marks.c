// Takes a cell for free unless it holds MARK, in a table that it never clears.
#include <stdio.h>
#include <stdlib.h>

enum { USUAL = -1, NUMBER = 9, LETTER = 'x' };

long long ways[23][23];

int main(void) {
    CELL seen[24][24];
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (abs(i - x) * abs(j - y) == 2 || (i == x && j == y)) seen[i][j] = MARK;
    ways[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (seen[i][j] != MARK) ways[i + 1][j + 1] = ways[i][j + 1] + ways[i + 1][j];
    printf("%lld", ways[n + 1][m + 1]);
}
