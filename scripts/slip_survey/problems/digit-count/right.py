x, b = map(int, input().split())
digits = 0
while x > 0:
    x //= b
    digits += 1
print(digits)
