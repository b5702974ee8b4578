from itertools import combinations

n, x = map(int, input().split())
a = list(map(int, input().split()))
for i, j in combinations(range(n), 2):
    if a[i] + a[j] == x:
        print(i + 1, j + 1)
        break
else:
    print(-1)
