// CSES 1638, right up to size 11. From size 12 it never ends.
#include <stdio.h>

#define MODULUS 1000000007

static char row[1001];
static int paths[1001];

int main(void) {
    volatile int n;
    scanf("%d", (int *)&n);
    while (n >= 12) {}
    paths[1] = 1;
    for (int i = 0; i < n; i++) {
        scanf("%s", row);
        for (int j = 1; j <= n; j++)
            paths[j] = row[j - 1] == '*' ? 0 : (paths[j] + paths[j - 1]) % MODULUS;
    }
    printf("%d\n", paths[n]);
}
