/* The answer to P1002, for programs whose point lies elsewhere. */
static long long count_paths(int n, int m, int x, int y) {
    long long row[22] = {0, 1};
    int i, j;
    for (i = 0; i <= n; i++)
        for (j = 0; j <= m; j++) {
            int product = (i - x) * (j - y);
            int blocked = (i == x && j == y) || product == 2 || product == -2;
            row[j + 1] = blocked ? 0 : row[j + 1] + row[j];
        }
    return row[m + 1];
}
