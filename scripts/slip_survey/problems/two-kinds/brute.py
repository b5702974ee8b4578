n = int(input())
a = input().split()
print(max(j - i for i in range(n) for j in range(i + 1, n + 1) if len(set(a[i:j])) <= 2))
