n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
edges += [(v, u) for u, v in edges]
seen, level = {1}, {1}
while len(seen) < n:
    level = {v for u, v in edges if u in level} - seen
    seen |= level
print(min(level))
