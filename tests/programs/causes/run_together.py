# zzuli1894, with nothing between the answers.
from math import comb

for _ in range(int(input())):
    n, x, y = map(int, input().split())
    ways = comb(2 * n - 2, n - 1) - comb(x + y - 2, x - 1) * comb(2 * n - x - y, n - x)
    print(ways % 1000000007 if ways else -1, end="")
