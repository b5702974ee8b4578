// The largest sum of a non-empty subarray, by trying each.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    long long best = values[0];
    for (auto first = values.begin(); first != values.end(); first++) {
        for (auto last = first; last != values.end(); last++) {
            best = max(best, accumulate(first, last + 1, 0LL));
        }
    }
    cout << best << endl;
}
