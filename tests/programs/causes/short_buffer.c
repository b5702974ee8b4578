/* zzuli1894. The longest output does not fit the buffer. */
#include <stdio.h>

char out[198];

int main(void) {
    int t, n, x, y, used = 0;
    scanf("%d", &t);
    while (t--) {
        long long ways[31] = {0, 1};
        char answer[24];
        scanf("%d %d %d", &n, &x, &y);
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                ways[j] = i == x && j == y ? 0 : ways[j] + ways[j - 1];
        sprintf(answer, "%lld\n", ways[n] ? ways[n] % 1000000007 : -1);
        for (char *letter = answer; *letter; letter++)
            out[used++] = *letter;
    }
    fwrite(out, 1, used, stdout);
    return 0;
}
