n, k = map(int, input().split())
a = list(map(int, input().split()))
print(sum(x * k == y for x in a for y in a))
