x, b = map(int, input().split())
print(next(digits for digits in range(1, 11) if b**digits > x))
