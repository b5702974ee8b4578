// Wrong on P1002: it reads the element before a vector.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int n, m, x, y;
    scanf("%d%d%d%d", &n, &m, &x, &y);
    std::vector<long long> paths(m + 1);
    paths[0] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            bool blocked = (i == x && j == y) || std::abs((i - x) * (j - y)) == 2;
            paths[j] = blocked ? 0 : paths[j] + paths[j - 1];
        }
    printf("%lld\n", paths[m]);
}
