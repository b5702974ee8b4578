h, w = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]


def path_sums():
    walks = [(0, 0, 0)]
    while walks:
        row, column, total = walks.pop()
        if row == h or column == w:
            continue
        total += a[row][column]
        if (row, column) == (h - 1, w - 1):
            yield total
        walks += [(row, column + 1, total), (row + 1, column, total)]


print(min(path_sums()))
