#include <cstdio>

int main() {
    const long long mod = 1000000007;
    int cases;
    scanf("%d", &cases);
    for (int q = 1; q <= cases; q++) {
        int n, x, y;
        scanf("%d%d%d", &n, &x, &y);
        long long *line = new long long[n + 1];
        for (int j = 0; j <= n; j++)
            line[j] = 0;
        line[1] = 1;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                line[j] = i == x && j == y ? 0 : line[j] + line[j - 1];
        long long answer = line[n] > 0 ? line[n] % mod : -1;
        delete[] line;
        printf("%lld\n", answer);
    }
    return 0;
}
