// The slip: the table's border stays 0, so a path may start anywhere on the top or left edge.
#include <stdio.h>

static long long least[501][501];

int main(void) {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int i = 1; i <= h; i++) {
        for (int j = 1; j <= w; j++) {
            long long cell;
            scanf("%lld", &cell);
            long long above = least[i - 1][j], left = least[i][j - 1];
            least[i][j] = cell + (above < left ? above : left);
        }
    }
    printf("%lld\n", least[h][w]);
    return 0;
}
