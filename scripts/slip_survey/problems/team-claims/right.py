import sys

lines = sys.stdin.read().splitlines()
n, m = map(int, lines[0].split())
parent = list(range(n + 1))
size = [1 for _ in parent]
differs = [0 for _ in parent]


def find(player):
    path = []
    while parent[player] != player:
        path.append(player)
        player = parent[player]
    for below in reversed(path):
        differs[below] ^= differs[parent[below]]
        parent[below] = player
    return player


dropped = 0
for line in lines[1 : m + 1]:
    u, v, d = map(int, line.split())
    a, b = find(u), find(v)
    d ^= differs[u] ^ differs[v]
    if a == b:
        dropped += d
        continue
    if size[a] < size[b]:
        a, b = b, a
    parent[b] = a
    differs[b] = d
    size[a] += size[b]
print(dropped)
