n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)

depth = [-1] * (n + 1)
depth[1] = 0
queue = [1]
for u in queue:
    for v in neighbours[u]:
        if depth[v] < 0:
            depth[v] = depth[u] + 1
            queue.append(v)
print(depth.index(max(depth)))
