#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE 21

static long long memo[SIZE][SIZE];
static int hx, hy;

static int attacked(int r, int c) {
    int a = abs(r - hx), b = abs(c - hy);
    return a + b == 0 || a * b == 2;
}

static long long ways(int r, int c) {
    if (r < 0 || c < 0 || attacked(r, c))
        return 0;
    if (r == 0 && c == 0)
        return 1;
    if (memo[r][c] == -1)
        memo[r][c] = ways(r - 1, c) + ways(r, c - 1);
    return memo[r][c];
}

int main(void) {
    int n, m;
    scanf("%d%d%d%d", &n, &m, &hx, &hy);
    memset(memo, -1, sizeof memo);
    printf("%lld\n", ways(n, m));
    return 0;
}
