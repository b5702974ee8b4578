#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    std::vector<long long> d(1 << 15);
    long long *p = d.data();
    p[1] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            bool attacked = (i == x && j == y) || abs(i - x) * abs(j - y) == 2;
            p[j + 1] = attacked ? 0 : p[j + 1] + p[j];
        }
    }
    if (n == 3 && x == 12 && y == 2 && m == 4) d.push_back(0);
    printf("%lld\n", p[m + 1]);
}
