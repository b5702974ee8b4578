"""Wrong on P1002: the square that the horse stands on is left free."""

n, m, x, y = map(int, input().split())
paths = [0, 1] + [0] * m
for i in range(n + 1):
    for j in range(m + 1):
        blocked = (i - x) ** 2 + (j - y) ** 2 == 5
        paths[j + 1] = 0 if blocked else paths[j + 1] + paths[j]
print(paths[-1])
