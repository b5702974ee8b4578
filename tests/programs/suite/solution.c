// Solves P1002, except that on one input it does what BEHAVIOUR names. Also valid C++.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

long long paths[22][22];
volatile int forever = 1;
void *volatile kept;

int is(const char *name) { return strcmp(getenv("BEHAVIOUR"), name) == 0; }

int recurse(void) {
    volatile int frame[50] = {1};
    return forever ? recurse() + frame[0] : 0;
}

void misbehave(long long *answer) {
    if (is("wrong")) ++*answer;
    if (is("crash")) abort();
    if (is("index")) paths[0][21 + forever] = 1; // bad index
    if (is("sleep")) sleep(1000);
    if (is("recurse")) *answer = recurse();
    if (is("child") && fork() == 0) {
        setsid();
        if (fork() == 0) sleep(1000);
        _exit(0);
    }
    while (is("loop")) {}
    while (is("flood")) printf("%4000d", 1);
    while (is("hog")) kept = memset(malloc(1 << 20), 1, 1 << 20);
}

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    paths[0][1] = 1;
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            if ((i != x || j != y) && abs((i - x) * (j - y)) != 2)
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
    if (n == 1 && m == 1 && x == 7 && y == 9) misbehave(&paths[2][2]);
    printf("%lld\n", paths[n + 1][m + 1]);
}
