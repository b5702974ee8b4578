#include <limits.h>
#include <stdio.h>

static long long prefix[200005];

int main(void) {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 1; i <= n; i++) {
        int value;
        scanf("%d", &value);
        prefix[i] = prefix[i - 1] + value;
    }
    long long best = LLONG_MIN;
    for (int end = k; end <= n; end++) {
        long long sum = prefix[end] - prefix[end - k];
        if (sum > best) best = sum;
    }
    printf("%lld\n", best);
    return 0;
}
