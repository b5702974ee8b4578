h, w = map(int, input().split())
grid = [input() for _ in range(h)]

paths = 0
walks = [(0, 0)]
while walks:
    row, column = walks.pop()
    if row == h or column == w or grid[row][column] == "#":
        continue
    if (row, column) == (h - 1, w - 1):
        paths += 1
    walks += [(row, column + 1), (row + 1, column), (row + 1, column + 1)]
print(paths % 1_000_000_007)
