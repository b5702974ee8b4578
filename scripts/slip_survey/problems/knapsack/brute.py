from itertools import compress, product

n, capacity = map(int, input().split())
weights, values = zip(*(map(int, input().split()) for _ in range(n)), strict=True)
best = 0
for chosen in product((False, True), repeat=n):
    if sum(compress(weights, chosen)) <= capacity:
        best = max(best, sum(compress(values, chosen)))
print(best)
