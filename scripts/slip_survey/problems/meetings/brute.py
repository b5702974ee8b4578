from itertools import combinations

n = int(input())
meetings = [tuple(map(int, input().split())) for _ in range(n)]


def fit(chosen):
    return all(a[1] <= b[0] or b[1] <= a[0] for a, b in combinations(chosen, 2))


count = 1
while any(fit(chosen) for chosen in combinations(meetings, count + 1)):
    count += 1
print(count)
