from math import comb

MOD = 10**9 + 7

for _ in range(int(input())):
    n, x, y = map(int, input().split())
    total = comb(2 * n - 2, n - 1)
    before = comb(x + y - 2, x - 1)
    after = comb(2 * n - x - y, n - x)
    total -= before * after
    print(total % MOD if total > 0 else -1)
