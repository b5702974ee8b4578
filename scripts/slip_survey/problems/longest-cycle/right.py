n = int(input())
p = [0, *map(int, input().split())]
seen = [False] * (n + 1)
longest = length = 0
for start in range(1, n + 1):
    at = start
    length = 0
    while not seen[at]:
        seen[at] = True
        at = p[at]
        length += 1
    longest = max(longest, length)
print(longest)
