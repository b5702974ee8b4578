n = int(input())
p = [0, *map(int, input().split())]
longest = 0
for start in range(1, n + 1):
    at, steps = p[start], 1
    while at != start:
        at, steps = p[at], steps + 1
    longest = max(longest, steps)
print(longest)
