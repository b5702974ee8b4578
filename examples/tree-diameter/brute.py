n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]

longest = 0
for start in range(1, n + 1):
    distance = {start: 0}
    while len(distance) < n:
        for u, v in edges:
            if u in distance and v not in distance:
                distance[v] = distance[u] + 1
            elif v in distance and u not in distance:
                distance[u] = distance[v] + 1
    longest = max(longest, *distance.values())
print(longest)
