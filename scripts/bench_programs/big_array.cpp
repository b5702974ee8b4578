// A correct solution of P1002 in C++, with a 32 MB static array.
#include <bits/stdc++.h>
using namespace std;

long long paths[2048][2048];

int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            bool blocked = (i == x && j == y) || abs((i - x) * (j - y)) == 2;
            paths[i + 1][j + 1] = blocked ? 0 : paths[i][j + 1] + paths[i + 1][j];
        }
    }
    cout << paths[n + 1][m + 1] << endl;
}
