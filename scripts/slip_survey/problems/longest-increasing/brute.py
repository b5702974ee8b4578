n = int(input())
a = list(map(int, input().split()))
ending_at = []
for i in range(n):
    ending_at.append(1 + max((ending_at[j] for j in range(i) if a[j] < a[i]), default=0))
print(max(ending_at))
