#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int MOD = 1000000007;

void add(int &a, int b) {
    a += b;
    if (a >= MOD)
        a -= MOD;
}

int main() {
    int h, w;
    cin >> h >> w;
    vector<int> dp(w);
    dp[0] = 1;
    for (int i = 0; i < h; i++) {
        string line;
        cin >> line;
        for (int j = 0; j < w; j++) {
            if (line[j] == '#')
                dp[j] = 0;
            else if (j != 0)
                add(dp[j], dp[j - 1]);
        }
    }
    cout << dp[w - 1] << "\n";
}
