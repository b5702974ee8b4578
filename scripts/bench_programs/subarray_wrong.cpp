// The largest subarray sum. The slip: the run may be empty.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    long long best = 0, ending_here = 0;
    for (auto &value : a) {
        cin >> value;
        ending_here = max(ending_here + value, value);
        best = max(best, ending_here);
    }
    cout << best << "\n";
}
