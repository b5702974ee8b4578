#include <stdio.h>
#include <string.h>

static int a[200005];
static long long seen[1000005];

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        long long pairs = 0;
        for (int i = 0; i < n; i++) {
            scanf("%d", &a[i]);
            pairs += seen[a[i]]++;
        }
        printf("%lld\n", pairs);
        for (int i = 0; i < n; i++) seen[a[i]] = 0;
    }
    return 0;
}
