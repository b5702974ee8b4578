#include <iostream>
#include <vector>

constexpr int kMod = 1000000007;

int solve(int n, int x, int y) {
    if ((x == 0 && y == 0) || (x == n - 1 && y == n - 1))
        return -1;
    std::vector<std::vector<int>> ways(n, std::vector<int>(n));
    ways[0][0] = 1;
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) {
            if (r == x && c == y)
                continue;
            if (r + 1 < n)
                ways[r + 1][c] = (ways[r + 1][c] + ways[r][c]) % kMod;
            if (c + 1 < n)
                ways[r][c + 1] = (ways[r][c + 1] + ways[r][c]) % kMod;
        }
    }
    return ways[n - 1][n - 1];
}

int main() {
    int t;
    std::cin >> t;
    while (t-- > 0) {
        int n, x, y;
        std::cin >> n >> x >> y;
        std::cout << solve(n, x - 1, y - 1) << '\n';
    }
}
