// Reads in a global's constructor, and prints in its destructor, through unsynchronised streams.
#include <iostream>

struct Adder {
    long a, b;
    Adder() {
        std::ios::sync_with_stdio(false);
        std::cin >> a >> b;
    }
    ~Adder() { std::cout << a + b; }
} adder;

int main() {}
