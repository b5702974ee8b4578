n = int(input())
s = input()
print(max(j - i for j in range(n + 1) for i in range(j) if len(set(s[i:j])) == j - i))
