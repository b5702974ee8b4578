// The slip: each free cell of the first row and column gets one path, even behind a wall.
#include <stdio.h>

#define MOD 1000000007

static long long ways[501][501];

int main(void) {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int i = 1; i <= h; i++) {
        char row[501];
        scanf("%s", row);
        for (int j = 1; j <= w; j++) {
            if (row[j - 1] == '#') continue;
            if (i == 1 || j == 1) {
                ways[i][j] = 1;
            } else {
                ways[i][j] = (ways[i - 1][j] + ways[i][j - 1] + ways[i - 1][j - 1]) % MOD;
            }
        }
    }
    printf("%lld\n", ways[h][w]);
    return 0;
}
