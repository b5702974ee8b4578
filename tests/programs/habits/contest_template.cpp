// 过河卒: the usual opening of a contest program, and no newline after the answer.
#include <bits/stdc++.h>
#include "p1002.h"
#define int long long
using namespace std;

int big[2000][2000];

signed main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
    cout << "local run" << endl;
#endif
    ios::sync_with_stdio(false);
    cin.tie(0);
    int n, m, x, y;
    while (cin >> n >> m >> x >> y) {
        // In GBK the second byte of this line's last character is a backslash: 誠
        big[n][m] = count_paths(n, m, x, y);
        cout << big[n][m];
    }
}
