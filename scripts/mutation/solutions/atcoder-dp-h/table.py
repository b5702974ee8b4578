import sys

MOD = 10**9 + 7


def solve(h, w, grid):
    above = [0] * (w + 1)
    above[1] = 1
    for i in range(h):
        line = grid[i]
        here = [0] * (w + 1)
        for j in range(1, w + 1):
            if line[j - 1] == ".":
                d = above[j] + here[j - 1]
                here[j] = d - MOD if d >= MOD else d
        above = here
    return above[w]


words = sys.stdin.read().split()
print(solve(int(words[0]), int(words[1]), words[2:]))
