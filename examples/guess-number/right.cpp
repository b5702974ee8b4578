#include <iostream>
#include <string>

int main() {
    int low = 1, high = 0;
    std::cin >> high;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        std::cin >> reply;
        if (reply == "<") {
            high = middle - 1;
        } else {
            low = middle;
        }
    }
    std::cout << "! " << low << std::endl;
}
