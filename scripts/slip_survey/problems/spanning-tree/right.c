#include <stdio.h>
#include <stdlib.h>

struct edge {
    int u, v, cost;
};

static struct edge edges[200005];
static int leader[100005];

static int by_cost(const void *a, const void *b) {
    return ((const struct edge *)a)->cost - ((const struct edge *)b)->cost;
}

static int find(int v) {
    while (leader[v] != v) {
        leader[v] = leader[leader[v]];
        v = leader[v];
    }
    return v;
}

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", &edges[i].u, &edges[i].v, &edges[i].cost);
    for (int v = 1; v <= n; v++) leader[v] = v;
    qsort(edges, m, sizeof edges[0], by_cost);
    long long total = 0;
    for (int i = 0; i < m; i++) {
        int a = find(edges[i].u), b = find(edges[i].v);
        if (a == b) continue;
        leader[a] = b;
        total += edges[i].cost;
    }
    printf("%lld\n", (long long)total);
    return 0;
}
