// Counts P1002's paths by search. With -DMEMO it remembers counts, but takes 0 for unknown.
#include <stdio.h>
#include <stdlib.h>

int n, m, x, y;
long long known[21][21];

long long count(int i, int j) {
    if (i < 0 || j < 0 || (i == x && j == y) || abs((i - x) * (j - y)) == 2) return 0;
    if (!i && !j) return 1;
#ifdef MEMO
    if (known[i][j]) return known[i][j];
#endif
    return known[i][j] = count(i - 1, j) + count(i, j - 1);
}

int main(void) {
    scanf("%d %d %d %d", &n, &m, &x, &y);
    printf("%lld\n", count(n, m));
}
