import sys
from heapq import heappop, heappush

n, m = map(int, sys.stdin.readline().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, sys.stdin.readline().split())
    roads[u].append((v, w))
load = [0] * (n + 1)
load[1] = 10**9
heap = [(-load[1], 1)]
while heap:
    negated, u = heappop(heap)
    if -negated < load[u]:
        continue
    for v, w in roads[u]:
        carried = min(load[u], w)
        if carried > load[v]:
            load[v] = carried
            heappush(heap, (-carried, v))
print(" ".join(map(str, load[2:])))
