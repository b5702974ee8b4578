// P1002. It reads paths[i][-1] on every input, which is 0 here, and for a blocked goal it prints
// -1 if MARKER is 1, and a number that no model predicts if it is 2.
#include <stdio.h>
#include <stdlib.h>

long long paths[24][24];

int main(void) {
    int n, m, x, y, blocked = 0;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    paths[0][0] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            blocked = (i == x && j == y) || abs((i - x) * (j - y)) == 2;
            paths[i + 1][j] = blocked ? 0 : paths[i][j] + paths[i + 1][j - 1];
        }
    printf("%lld\n", blocked && MARKER ? -1 - (MARKER - 1) * (x + 2 * y) : paths[n + 1][m]);
}
