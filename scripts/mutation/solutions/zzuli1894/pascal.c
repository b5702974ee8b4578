#include <stdio.h>

const int P = 1000000007;
int c[59][59];

long long paths(int down, int right) {
    return c[down + right][down];
}

int main(void) {
    for (int i = 0; i < 59; i++) {
        c[i][0] = 1;
        for (int j = 1; j <= i; j++)
            c[i][j] = (c[i - 1][j - 1] + c[i - 1][j]) % P;
    }
    int tests;
    scanf("%d", &tests);
    for (int k = 0; k < tests; k++) {
        int n, x, y;
        scanf("%d%d%d", &n, &x, &y);
        if (x + y == 2 || x + y == 2 * n) {
            puts("-1");
            continue;
        }
        long long through = paths(x - 1, y - 1) * paths(n - x, n - y) % P;
        printf("%lld\n", (paths(n - 1, n - 1) - through + P) % P);
    }
    return 0;
}
