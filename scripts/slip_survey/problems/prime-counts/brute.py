from math import isqrt

for _ in range(int(input())):
    low, high = map(int, input().split())
    print(sum(all(x % d for d in range(2, isqrt(x) + 1)) for x in range(max(low, 2), high + 1)))
