// Prints more, unless it is on a judge.
#include <cstdio>
#include <cstdlib>

int main() {
    int n;
    scanf("%d", &n);
#ifndef ATCODER
    puts("not on AtCoder");
#endif
    if (!getenv("ONLINE_JUDGE")) puts("not on Luogu");
    printf("%d\n", n);
}
