n = int(input())
a = list(map(int, input().split()))
print(*(min((abs(i - j) for j in range(n) if a[j] != a[i]), default=-1) for i in range(n)))
