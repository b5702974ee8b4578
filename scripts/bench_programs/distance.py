"""The length of the shortest way from vertex 1 to vertex n, by Dijkstra's algorithm."""

import heapq

n, m = map(int, input().split())
neighbours = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    neighbours[u].append((v, w))
    neighbours[v].append((u, w))
distance = [-1] * (n + 1)
heap = [(0, 1)]
while heap:
    far, u = heapq.heappop(heap)
    if distance[u] < 0:
        distance[u] = far
        for v, w in neighbours[u]:
            heapq.heappush(heap, (far + w, v))
print(distance[n])
