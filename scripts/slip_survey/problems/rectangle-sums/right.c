#include <stdio.h>

static long long sum[505][505];

int main(void) {
    int h, w, q;
    scanf("%d %d %d", &h, &w, &q);
    for (int i = 1; i <= h; i++) {
        for (int j = 1; j <= w; j++) {
            int cell;
            scanf("%d", &cell);
            sum[i][j] = sum[i - 1][j] + sum[i][j - 1] - sum[i - 1][j - 1] + cell;
        }
    }
    while (q--) {
        int top, left, bottom, right;
        scanf("%d %d %d %d", &top, &left, &bottom, &right);
        long long total = sum[bottom][right] - sum[top - 1][right] - sum[bottom][left - 1];
        printf("%lld\n", total + sum[top - 1][left - 1]);
    }
    return 0;
}
