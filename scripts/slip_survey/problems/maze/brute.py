h, w = map(int, input().split())
grid = [input() for _ in range(h)]


def is_free(i, j):
    return 0 <= i < h and 0 <= j < w and grid[i][j] == "."


reached = {(0, 0)} if is_free(0, 0) else set()
for steps in range(h * w):
    if (h - 1, w - 1) in reached:
        print(steps)
        break
    for i, j in list(reached):
        around = ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1))
        reached.update(cell for cell in around if is_free(*cell))
else:
    print(-1)
