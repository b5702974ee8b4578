#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <unordered_map>
#include <vector>

struct SafeHash {
    std::size_t operator()(std::uint64_t x) const {
        static const std::uint64_t salt = std::chrono::steady_clock::now().time_since_epoch().count();
        x += salt + 0x9e3779b97f4a7c15;
        x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
        return x ^ (x >> 31);
    }
};

int main() {
    int n, best = 0;
    std::scanf("%d", &n);
    std::vector<long long> a(n);
    for (long long &value : a) std::scanf("%lld", &value);
    std::unordered_map<long long, int, SafeHash> count;
    for (int left = 0, right = 0, kinds = 0; right < n; right++) {
        if (count[a[right]]++ == 0) kinds++;
        while (kinds > 2)
            if (--count[a[left++]] == 0) kinds--;
        best = std::max(best, right - left + 1);
    }
    std::printf("%d\n", best);
}
