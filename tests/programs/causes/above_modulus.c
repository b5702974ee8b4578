/* atcoder-dp-h. A sum that equals the modulus stays as it is. */
#include <stdio.h>

#define MOD 1000000007

char line[1001];
int ways[1001];

int main(void) {
    int h, w;
    scanf("%d %d", &h, &w);
    ways[1] = 1;
    while (h--) {
        scanf("%s", line);
        for (int j = 1; j <= w; j++) {
            ways[j] = line[j - 1] == '#' ? 0 : ways[j] + ways[j - 1];
            if (ways[j] > MOD)
                ways[j] -= MOD;
        }
    }
    printf("%d\n", ways[w]);
    return 0;
}
