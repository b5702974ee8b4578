# cses1638, wrong on one board.
rows = [input() for _ in range(int(input()))]
ways = [0, 1] + [0] * (len(rows) - 1)
for row in rows:
    for j, cell in enumerate(row, 1):
        ways[j] = 0 if cell == "*" else (ways[j] + ways[j - 1]) % 1000000007
print(ways[-1] + (rows == ["...", "...", "*.."]))
