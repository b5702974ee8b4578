// Two faults: a harmless read of row -1, and the marker -1 printed for a blocked goal.
#include <stdio.h>
long long f[25][25];
int main() {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    f[0][0] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            int d = (i - x) * (i - x) + (j - y) * (j - y);
            if (d == 0 || d == 5) { f[i][j] = -1; continue; }
            volatile long long up = f[i - 1][j];
            if (i && up != -1) f[i][j] += up;
            if (j && f[i][j - 1] != -1) f[i][j] += f[i][j - 1];
        }
    printf("%lld\n", f[n][m]);
}
