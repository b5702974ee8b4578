#include <stdio.h>

static int tree[200005];

int main(void) {
    int n;
    scanf("%d", &n);
    long long total = 0;
    for (int seen = 0; seen < n; seen++) {
        int value, smaller = 0;
        scanf("%d", &value);
        for (int i = value; i > 0; i -= i & -i) smaller += tree[i];
        total += seen - smaller;
        for (int i = value; i <= n; i += i & -i) tree[i]++;
    }
    printf("%lld\n", (long long)total);
    return 0;
}
