#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    long long k;
    std::scanf("%d %lld", &n, &k);
    std::vector<int> a(n);
    for (int &seconds : a) std::scanf("%d", &seconds);
    long long low = 0, high = k * *std::max_element(a.begin(), a.end());
    while (high - low > 1) {
        long long middle = (low + high) / 2, pages = 0;
        for (int seconds : a) {
            pages += middle / seconds;
            if (pages >= k) break;
        }
        (pages >= k ? high : low) = middle;
    }
    std::printf("%lld\n", high);
}
