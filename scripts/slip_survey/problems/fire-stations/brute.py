from math import inf

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance = [inf] * (n + 1)
distance[1] = distance[n] = 0
for _ in range(n):
    for u, v, w in roads:
        distance[v] = min(distance[v], distance[u] + w)
        distance[u] = min(distance[u], distance[v] + w)
print(max(distance[1:]))
