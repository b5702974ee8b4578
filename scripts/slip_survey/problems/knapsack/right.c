#include <stdio.h>

static long long best[100005];

int main(void) {
    int n, capacity;
    scanf("%d %d", &n, &capacity);
    for (int i = 0; i < n; i++) {
        int weight, value;
        scanf("%d %d", &weight, &value);
        for (int room = capacity; room >= weight; room--) {
            long long with_item = best[room - weight] + value;
            if (with_item > best[room]) best[room] = with_item;
        }
    }
    printf("%lld\n", best[capacity]);
    return 0;
}
