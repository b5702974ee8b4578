#include <cstdint>
#include <cstdio>

typedef long long ll;

int main() {
    ll wide;
    int narrow;
    long plain;
    std::int64_t fixed;
    unsigned positive;
    char word[9];
    double real;
    scanf("%I64d", &wide); // harmful
    printf("%d\n", wide); // harmful
    scanf("%lld", &narrow); // harmful
    printf("%lld\n", narrow); // harmful
    scanf("%f", &real); // harmful
    printf("%d\n", real); // harmful
    printf("%d %d\n", narrow); // harmful
    scanf("%d", narrow); // harmful
    scanf("%lld %lld %d", &plain, &fixed, &positive);
    printf("%lld %lld %ld %llu\n", plain, fixed, wide, sizeof wide);
    scanf("%s", &word);
    printf("%d\n", narrow, narrow);
}
