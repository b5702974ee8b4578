n, m, x, y = map(int, input().split())
blocked = {(x, y)}
for a, b in ((1, 2), (2, 1)):
    for s in (-1, 1):
        blocked.add((x + s * a, y + b))
        blocked.add((x + s * a, y - b))
f = [[0] * (m + 2) for _ in range(n + 2)]
f[0][1] = 1
for i in range(n + 1):
    for j in range(m + 1):
        if (i, j) not in blocked:
            f[i + 1][j + 1] = f[i][j + 1] + f[i + 1][j]
print(f[n + 1][m + 1])
