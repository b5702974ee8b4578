# CSES 1638 by plain recursion.
import sys

sys.setrecursionlimit(10000)
n = int(input())
grid = [input() for _ in range(n)]


def count(i, j):
    if i == n or j == n or grid[i][j] == "*":
        return 0
    if i == j == n - 1:
        return 1
    return count(i + 1, j) + count(i, j + 1)


print(count(0, 0) % 1000000007)
