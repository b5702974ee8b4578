#include <stdio.h>
#include <stdlib.h>

static char map[1000][1001];

int main(void) {
    const int p = 1000000007;
    int rows, cols;
    scanf("%d%d", &rows, &cols);
    for (int r = 0; r < rows; r++)
        scanf("%s", map[r]);
    int *ways = calloc(cols + 1, sizeof(int));
    ways[cols - 1] = 1;
    for (int r = rows - 1; r >= 0; r--) {
        for (int c = cols - 1; c >= 0; c--) {
            int sum = ways[c] + ways[c + 1];
            if (sum >= p)
                sum -= p;
            ways[c] = map[r][c] == '.' ? sum : 0;
        }
    }
    printf("%d\n", ways[0]);
    free(ways);
    return 0;
}
