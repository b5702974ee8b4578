UNSET = -(10**18)

input()
first = second = UNSET
for value in map(int, input().split()):
    if value > first:
        first, second = value, first
    elif second < value < first:
        second = value
print("NONE" if second == UNSET else second)
