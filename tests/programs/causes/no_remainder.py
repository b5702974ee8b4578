# atcoder-dp-h, with no remainder at all.
h, w = map(int, input().split())
ways = [0, 1] + [0] * (w - 1)
for _ in range(h):
    for j, cell in enumerate(input(), 1):
        ways[j] = 0 if cell == "#" else ways[j] + ways[j - 1]
print(ways[w])
