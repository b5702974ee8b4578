#include <cstdio>

const int N = 1002, M = 1000000007;
char g[N][N];
long long f[N][N];
int n, m;

int main() {
    scanf("%d%d", &n, &m);
    for (int i = 1; i <= n; ++i)
        scanf("%s", g[i] + 1);
    f[1][1] = 1;
    for (int i = 1; i <= n; ++i)
        for (int j = 1; j <= m; ++j) {
            if (g[i][j] != '.' || i + j == 2)
                continue;
            long long d = f[i - 1][j] + f[i][j - 1];
            f[i][j] = d < M ? d : d - M;
        }
    printf("%lld\n", f[n][m]);
    return 0;
}
