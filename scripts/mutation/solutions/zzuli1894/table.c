#include <stdio.h>
#include <string.h>

#define MOD 1000000007

long long dp[31][31];

int main(void) {
    int t, n, x, y, i, j;
    scanf("%d", &t);
    while (t--) {
        scanf("%d %d %d", &n, &x, &y);
        memset(dp, 0, sizeof(dp));
        dp[0][1] = 1;
        for (i = 1; i <= n; i++)
            for (j = 1; j <= n; j++)
                if (i != x || j != y)
                    dp[i][j] = dp[i - 1][j] + dp[i][j - 1];
        if (dp[n][n] == 0)
            printf("-1\n");
        else
            printf("%lld\n", dp[n][n] % MOD);
    }
    return 0;
}
