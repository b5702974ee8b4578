#include <stdio.h>

static int n, a[200005];
static long long tree[200005];

static void set(int place, int value) {
    int change = value - a[place];
    a[place] = value;
    for (int i = place; i <= n; i += i & -i) tree[i] += change;
}

static long long prefix(int place) {
    long long sum = 0;
    for (int i = place; i > 0; i -= i & -i) sum += tree[i];
    return sum;
}

int main(void) {
    int q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        int value;
        scanf("%d", &value);
        set(i, value);
    }
    while (q--) {
        int form, first, second;
        scanf("%d %d %d", &form, &first, &second);
        if (form == 1) {
            set(first, second);
        } else {
            printf("%lld\n", prefix(second) - prefix(first - 1));
        }
    }
    return 0;
}
