// P1002, right but for its formats, which the test fills in.
#include <stdio.h>
#include <stdlib.h>

long long paths[22][22];

int main(void) {
    long long n, m, x, y;
    scanf("READ READ READ READ", &n, &m, &x, &y);
    paths[0][1] = 1;
    for (long long i = 0; i <= n; i++)
        for (long long j = 0; j <= m; j++)
            if ((i != x || j != y) && llabs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("PRINT\n", paths[n + 1][m + 1]);
}
