n, k = map(int, input().split())
a = list(map(int, input().split()))
done = a[:]
for _ in range(k - 1):
    first = done.index(min(done))
    done[first] += a[first]
print(min(done))
