// Wrong on P1002: its row is one element short, which only AddressSanitizer sees.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    long long *paths = calloc(m + 1, sizeof *paths);
    paths[1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            int blocked = (i == x && j == y) || abs((i - x) * (j - y)) == 2;
            paths[j + 1] = blocked ? 0 : paths[j + 1] + paths[j];
        }
    printf("%lld\n", paths[m + 1]);
    return 0;
}
