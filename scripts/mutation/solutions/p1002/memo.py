import sys
from functools import lru_cache

n, m, hx, hy = [int(word) for word in sys.stdin.read().split()]


@lru_cache(maxsize=None)
def ways(r, c):
    if r > n or c > m:
        return 0
    if (r == hx and c == hy) or abs((r - hx) * (c - hy)) == 2:
        return 0
    if r == n and c == m:
        return 1
    return ways(r + 1, c) + ways(r, c + 1)


print(ways(0, 0))
