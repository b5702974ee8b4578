n, m = map(int, input().split())
group = list(range(n + 1))
team = [0] * (n + 1)
dropped = 0
for _ in range(m):
    u, v, d = map(int, input().split())
    flip = team[u] ^ team[v] ^ d
    if group[u] == group[v]:
        dropped += flip
        continue
    for player in [it for it in range(n + 1) if group[it] == group[v]]:
        group[player] = group[u]
        team[player] ^= flip
print(dropped)
