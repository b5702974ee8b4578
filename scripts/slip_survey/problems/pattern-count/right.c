#include <stdio.h>

static char s[200005], p[200005];
static int border[200005];

int main(void) {
    int n, m, count = 0;
    scanf("%d %d %s %s", &n, &m, s, p);
    for (int i = 1, k = 0; i < m; i++) {
        while (k > 0 && p[i] != p[k]) k = border[k - 1];
        if (p[i] == p[k]) k++;
        border[i] = k;
    }
    for (int i = 0, k = 0; i < n; i++) {
        while (k > 0 && s[i] != p[k]) k = border[k - 1];
        if (s[i] == p[k]) k++;
        if (k == m) {
            count++;
            k = border[m - 1];
        }
    }
    printf("%d\n", count);
    return 0;
}
