"""A correct solution of P1002 in Python."""

n, m, x, y = map(int, input().split())
paths = [[0] * (m + 2) for _ in range(n + 2)]
paths[0][1] = 1
for i in range(n + 1):
    for j in range(m + 1):
        if (i, j) != (x, y) and abs((i - x) * (j - y)) != 2:
            paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j]
print(paths[n + 1][m + 1])
