#include <stdio.h>

#define MAX 100005

static int first[MAX], parent[MAX], size[MAX], order[MAX];
static int next[2 * MAX], target[2 * MAX], edges;

static void add_edge(int u, int v) {
    target[++edges] = v;
    next[edges] = first[u];
    first[u] = edges;
}

int main(void) {
    int n, count = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        add_edge(u, v);
        add_edge(v, u);
    }
    order[count++] = 1;
    for (int i = 0; i < count; i++) {
        int u = order[i];
        for (int edge = first[u]; edge; edge = next[edge]) {
            if (target[edge] == parent[u]) continue;
            parent[target[edge]] = u;
            order[count++] = target[edge];
        }
    }
    long long total = 0;
    for (int i = n - 1; i > 0; i--) {
        int u = order[i];
        size[u]++;
        size[parent[u]] += size[u];
        total += (long long)size[u] * (n - size[u]);
    }
    printf("%lld\n", total);
    return 0;
}
