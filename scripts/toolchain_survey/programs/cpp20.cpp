// Right on P1002. `contains` needs C++20.
#include <cstdio>
#include <set>

long long paths[22][22] = {{0, 1}};

int main() {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    const std::set<int> blocked_squared_distances = {0, 5};
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if (!blocked_squared_distances.contains((i - x) * (i - x) + (j - y) * (j - y)))
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    printf("%lld\n", paths[n + 1][m + 1]);
}
