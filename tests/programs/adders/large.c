// Fills parts of a static array that is larger than the memory limit, and recurses deeply.
#include <stdio.h>
#include <string.h>

char table[400 << 20];

long descend(long depth) {
    volatile char frame[200] = {1};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    long stale = table[100000] + table[2900000];
    table[2000000] = 1;
    memset(table, 1, 3 << 20);
    printf("%ld", a + b + stale + descend(50000) - 50000);
}
