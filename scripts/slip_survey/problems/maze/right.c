#include <stdio.h>
#include <string.h>

static const int down[4] = {0, 1, 0, -1}, across[4] = {1, 0, -1, 0};
static char grid[1005][1005];
static int steps[1005][1005], queue[1000005];

int main(void) {
    int h, w, head = 0, tail = 0;
    scanf("%d %d", &h, &w);
    for (int i = 0; i < h; i++) {
        scanf("%s", grid[i]);
        memset(steps[i], -1, sizeof steps[i]);
    }
    if (grid[0][0] == '.') {
        steps[0][0] = 0;
        queue[tail++] = 0;
    }
    while (head < tail) {
        int row = queue[head] / w, column = queue[head] % w;
        head++;
        for (int way = 0; way < 4; way++) {
            int i = row + down[way], j = column + across[way];
            if (i < 0 || i >= h || j < 0 || j >= w) continue;
            if (grid[i][j] == '#' || steps[i][j] >= 0) continue;
            steps[i][j] = steps[row][column] + 1;
            queue[tail++] = i * w + j;
        }
    }
    printf("%d\n", steps[h - 1][w - 1]);
    return 0;
}
