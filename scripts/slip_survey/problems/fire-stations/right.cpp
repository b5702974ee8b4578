#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

using Entry = std::pair<long long, int>;

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
    while (m--) {
        int u, v, w;
        std::scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, 1e18);
    distance[1] = distance[n] = 0;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
    queue.push({0, 1});
    queue.push({0, n});
    while (!queue.empty()) {
        auto [length, u] = queue.top();
        queue.pop();
        if (length > distance[u]) continue;
        for (auto [v, w] : roads[u]) {
            if (distance[u] + w >= distance[v]) continue;
            distance[v] = distance[u] + w;
            queue.push({distance[v], v});
        }
    }
    std::printf("%lld\n", *std::max_element(distance.begin() + 1, distance.end()));
}
