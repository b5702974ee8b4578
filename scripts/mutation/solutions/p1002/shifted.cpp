#include <cstdio>
typedef long long ll;

const int fx[] = {0, -2, -1, 1, 2, 2, 1, -1, -2};
const int fy[] = {0, 1, 2, 2, 1, -1, -2, -2, -1};

int main() {
    ll dp[23][23] = {};
    bool stop[25][25] = {};
    int bx, by, mx, my;
    scanf("%d%d%d%d", &bx, &by, &mx, &my);
    bx += 2, by += 2;
    mx += 2, my += 2;
    for (int i = 0; i <= 8; i++)
        stop[mx + fx[i]][my + fy[i]] = true;
    dp[2][1] = 1;
    for (int i = 2; i <= bx; i++)
        for (int j = 2; j <= by; j++)
            dp[i][j] = stop[i][j] ? 0 : dp[i - 1][j] + dp[i][j - 1];
    printf("%lld\n", dp[bx][by]);
}
