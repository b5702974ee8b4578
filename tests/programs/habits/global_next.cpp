// Builds only before C++11.
#include <iostream>
#include "p1002.h"
using namespace std;

int next[4];

int main() {
    cin >> next[0] >> next[1] >> next[2] >> next[3];
    cout << count_paths(next[0], next[1], next[2], next[3]);
}
