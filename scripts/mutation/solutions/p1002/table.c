#include <stdio.h>

const int dx[9] = {0, 1, 1, -1, -1, 2, 2, -2, -2};
const int dy[9] = {0, 2, -2, 2, -2, 1, -1, 1, -1};
long long f[21][21];
int bad[21][21];

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    for (int k = 0; k < 9; k++) {
        int a = x + dx[k], b = y + dy[k];
        if (a >= 0 && a <= n && b >= 0 && b <= m)
            bad[a][b] = 1;
    }
    f[0][0] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if (bad[i][j])
                continue;
            if (i > 0)
                f[i][j] += f[i - 1][j];
            if (j > 0)
                f[i][j] += f[i][j - 1];
        }
    }
    printf("%lld\n", f[n][m]);
    return 0;
}
