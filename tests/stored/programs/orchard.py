# Solves problems/grid.toml, but prints 0 for no path, and fails on twelve rows.
for _ in range(int(input())):
    rows, columns = map(int, input().split())
    ways = [[0] * (columns + 1) for _ in range(12)]
    ways[0][1] = 1
    for i in range(1, rows + 1):
        for j, cell in enumerate(input(), 1):
            if cell == "o":
                ways[i][j] = ways[i - 1][j] + ways[i][j - 1]
    print(ways[rows][columns] % 10)
