#include <cstdio>
#include <queue>
#include <vector>

const long long INF = 1e18;

struct Step {
    int vertex;
    long long length;
    bool operator<(const Step &other) const { return length > other.length; }
};

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<Step>> edges(n + 1);
    while (m--) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, INF);
    std::priority_queue<Step> queue;
    queue.push({1, 0});
    while (!queue.empty()) {
        Step step = queue.top();
        queue.pop();
        if (distance[step.vertex] != INF) continue;
        distance[step.vertex] = step.length;
        for (Step edge : edges[step.vertex]) queue.push({edge.vertex, step.length + edge.length});
    }
    std::printf("%lld\n", distance[n] == INF ? -1 : distance[n]);
}
