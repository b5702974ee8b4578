// The largest sum of a non-empty subarray.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long best = LLONG_MIN, ending_here = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        cin >> value;
        ending_here = max(ending_here, 0LL) + value;
        best = max(best, ending_here);
    }
    cout << best << endl;
}
