n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
load = [0] * (n + 1)
load[1] = 10**9
for _ in range(n):
    for u, v, w in roads:
        load[v] = max(load[v], min(load[u], w))
print(*load[2:])
