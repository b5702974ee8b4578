#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, m, x, y;
    cin >> n >> m >> x >> y;
    vector<long long> row(m + 1, 0);
    row[0] = 1;
    for (int i = 0; i <= n; ++i) {
        for (int j = 0; j <= m; ++j) {
            int dist = (i - x) * (i - x) + (j - y) * (j - y);
            if (dist == 0 || dist == 5)
                row[j] = 0;
            else if (j >= 1)
                row[j] += row[j - 1];
        }
    }
    cout << row[m] << endl;
    return 0;
}
