#include <cmath>
#include <cstdio>
#include <initializer_list>

using Number = long long;

Number power(Number base, Number exponent, Number modulus) {
    Number result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) result = (__int128)result * base % modulus;
        base = (__int128)base * base % modulus;
    }
    return result;
}

bool passes(Number x, Number base) {
    for (Number exponent = x - 1;; exponent /= 2) {
        Number value = power(base, exponent, x);
        if (value == x - 1 && exponent != x - 1) return true;
        if (value != 1) return false;
        if (exponent % 2) return true;
    }
}

bool is_prime(Number x) {
    for (Number base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37})
        if (!passes(x, base)) return false;
    return true;
}

int main() {
    Number x, divisors = 1;
    std::scanf("%lld", &x);
    for (Number p = 2; p <= 1000000 && p <= x; p++) {
        int times = 0;
        for (; x % p == 0; x /= p) times++;
        divisors *= times + 1;
    }
    if (x > 1) {
        Number root = std::llround(std::sqrt((double)x));
        if (is_prime(x)) divisors *= 2;
        else if (root * root == x) divisors *= 3;
        else divisors *= 4;
    }
    std::printf("%lld\n", divisors);
}
