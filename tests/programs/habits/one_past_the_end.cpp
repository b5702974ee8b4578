// Forms pointers just past its arrays, wraps an unsigned hash, and keeps 8 MB on the stack.
#include <algorithm>
#include <cstdio>
#include "p1002.h"

int numbers[5], grid[3][3];
volatile int rows = 3, count = 4;
volatile unsigned hash = 4000000000u;

int read() {
    int number = 0, c = getchar();
    for (; c >= '0'; c = getchar()) number = (number << 3) + (number << 1) + (c ^ 48);
    return number;
}

int main() {
    volatile long long table[1100][1000];
    int empty[rows - 3], unused;
    for (int i = 1; i <= count; i++) numbers[i] = read();
    table[1099][0] = count_paths(numbers[1], numbers[2], numbers[3], numbers[4]);
    std::sort(numbers + 1, numbers + count + 1);
    std::reverse(&numbers[1], &numbers[count + 1]);
    std::fill(grid[0], grid[rows], 1);
    std::fill(&grid[0][0], &grid[rows - 1][rows], 1 << 31);
    std::fill(&grid[0][0], &grid[rows][0], 2);
    hash = hash * 131;
    printf("%lld\n", table[1099][0]);
}
