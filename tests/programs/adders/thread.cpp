// Makes its first read from a second thread.
#include <cstdio>
#include <thread>

int main() {
    long a, b;
    std::thread([&] { scanf("%ld %ld", &a, &b); }).join();
    printf("%ld", a + b);
}
