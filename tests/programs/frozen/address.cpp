// Prints an address, as a seed might be made of one.
#include <cstdio>

int main() {
    long long seed = (long long)new char;
    getchar();
    printf("%lld\n", seed);
}
