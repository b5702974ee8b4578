#include <stdio.h>

static char s[100005];

int main(void) {
    int n, last[26];
    scanf("%d %s", &n, s);
    for (int letter = 0; letter < 26; letter++) last[letter] = -1;
    int start = 0, best = 0;
    for (int i = 0; i < n; i++) {
        int letter = s[i] - 'a';
        if (last[letter] >= start) start = last[letter] + 1;
        last[letter] = i;
        if (i - start + 1 > best) best = i - start + 1;
    }
    printf("%d\n", best);
    return 0;
}
