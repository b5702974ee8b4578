from itertools import compress, product

for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    best = 0
    for chosen in product((False, True), repeat=n):
        if not any(chosen[i] and chosen[i + 1] for i in range(n - 1)):
            best = max(best, sum(compress(a, chosen)))
    print(best)
