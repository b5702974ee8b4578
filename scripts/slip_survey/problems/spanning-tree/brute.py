n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
joined, total = {1}, 0
while len(joined) < n:
    w, u, v = min((w, u, v) for u, v, w in edges if (u in joined) != (v in joined))
    joined |= {u, v}
    total += w
print(total)
