import math

n = int(input())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
is_equal = math.prod(a) == math.prod(b)
print("YES" if is_equal else "NO")
