#include <stdio.h>

#define MOD 1000000007

char s[1001];
int d[1001];

int main(void) {
    int h, w;
    scanf("%d %d", &h, &w);
    d[1] = 1;
    for (int i = 0; i < h; i++) {
        scanf("%s", s);
        for (int j = 1; j <= w; j++) {
            d[j] += d[j - 1];
            if (d[j] >= MOD)
                d[j] -= MOD;
            if (s[j - 1] == '#')
                d[j] = 0;
        }
    }
    printf("%d\n", d[w]);
    return 0;
}
