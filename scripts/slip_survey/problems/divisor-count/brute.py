from math import isqrt

x = int(input())
print(sum(1 if d * d == x else 2 for d in range(1, isqrt(x) + 1) if x % d == 0))
