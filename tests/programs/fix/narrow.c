// P1002, counted in a type that is too narrow.
#include <stdio.h>

int paths[22][22];

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            int product = (i - x) * (j - y);
            if ((i == x && j == y) || product == 2 || product == -2) continue;
            paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
        }
    printf("%d\n", paths[n + 1][m + 1]);
}
