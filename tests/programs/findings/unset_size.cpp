// Reads one number more than P1002 gives, and sizes an array by it.
#include <cstdio>

int main() {
    int n, m, x, y, size;
    scanf("%d %d %d %d %d", &n, &m, &x, &y, &size);
    volatile long long *line = new long long[size + 1];
    line[1] = 1;
    printf("%lld\n", line[1]);
    delete[] line;
}
