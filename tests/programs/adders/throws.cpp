// Throws its answer, and leaves by `exit` from inside.
#include <cstdio>
#include <cstdlib>

int main() {
    long a, b;
    scanf("%ld %ld", &a, &b);
    try {
        throw a + b;
    } catch (long sum) {
        printf("%ld", sum);
        exit(0);
    }
    return 1;
}
