# Whether n is prime, by Miller and Rabin with BASES, which the file that is tested replaces.
n = int(input())


def passes(base):
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    power = pow(base, odd, n)
    return power == 1 or any(pow(power, 2**k, n) == n - 1 for k in range(twos))


BASES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
print(n in BASES or all(n % base and passes(base) for base in BASES))
