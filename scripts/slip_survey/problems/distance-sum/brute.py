n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
edges += [(v, u) for u, v in edges]
total = 0
for start in range(1, n + 1):
    seen, level, distance = {start}, {start}, 0
    while level:
        total += distance * len(level)
        level = {v for u, v in edges if u in level} - seen
        seen |= level
        distance += 1
print(total // 2)
