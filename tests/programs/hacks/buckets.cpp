// Counts the different keys. It stops where a real program would only be slow.
#include <cassert>
#include <cstdio>
#include <unordered_set>

int main() {
    int n;
    scanf("%d", &n);
    std::unordered_set<long long> seen;
    for (long long key; n--; seen.insert(key)) scanf("%lld", &key);
    assert(seen.bucket_size(seen.bucket(*seen.begin())) < 250);
    printf("%zu\n", seen.size());
}
