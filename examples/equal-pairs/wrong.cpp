#include <iostream>
#include <map>

int main() {
    int n = 0;
    std::cin >> n;
    std::map<int, int> seen;
    int pairs = 0;
    for (int i = 0; i < n; i++) {
        int value = 0;
        std::cin >> value;
        pairs += seen[value];
        seen[value]++;
    }
    std::cout << pairs << '\n';
}
