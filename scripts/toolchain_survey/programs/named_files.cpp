// Right on P1002, in the style of NOI's contests.
#include <cstdio>
#include <cstdlib>
#include <iostream>

long long paths[22][22] = {{0, 1}};

int main() {
    freopen("pawn.in", "r", stdin);
    freopen("pawn.out", "w", stdout);
    int n, m, x, y;
    std::cin >> n >> m >> x >> y;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && std::abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    std::cout << paths[n + 1][m + 1] << std::endl;
}
