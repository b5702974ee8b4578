n, m = map(int, input().split())
s = input()
p = input()
print(sum(s[start : start + m] == p for start in range(n)))
