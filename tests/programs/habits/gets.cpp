// Builds only before C++14.
#include <cstdio>
#include "p1002.h"

int main() {
    char line[100];
    int n, m, x, y;
    register char *text = gets(line);
    sscanf(text, "%d %d %d %d", &n, &m, &x, &y);
    printf("%lld\n", count_paths(n, m, x, y));
}
