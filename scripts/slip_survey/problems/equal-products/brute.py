from fractions import Fraction

input()
ratio = Fraction(1)
for x in input().split():
    ratio *= int(x)
for x in input().split():
    ratio /= int(x)
print("YES" if ratio == 1 else "NO")
