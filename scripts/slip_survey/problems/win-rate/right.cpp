#include <cstdio>

int main() {
    int won, lost;
    std::scanf("%d %d", &won, &lost);
    int percent = 100 * won / (won + lost);
    std::printf("%d\n", percent);
}
