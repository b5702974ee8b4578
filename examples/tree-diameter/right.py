n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def farthest(start):
    distance = [-1] * (n + 1)
    distance[start] = 0
    queue = [start]
    for u in queue:
        for v in neighbours[u]:
            if distance[v] < 0:
                distance[v] = distance[u] + 1
                queue.append(v)
    return queue[-1], distance[queue[-1]]


end, _ = farthest(1)
_, length = farthest(end)
print(length)
