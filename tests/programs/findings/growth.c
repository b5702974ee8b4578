// CSES 1638, right but slow. -DRECURSION takes as long as a search of all paths, and -DENDLESS
// never ends from size 12. It works by the CPU clock, so that its times are alike on every machine.
#include <stdio.h>
#include <time.h>

#define MODULUS 1000000007

static char row[1001];
static int paths[1001];
// Paths to each cell of the row, not reduced.
static double visits[1001];

int main(void) {
    int n;
    scanf("%d", &n);
    double calls = 0;
    paths[1] = visits[1] = 1;
    for (int i = 0; i < n; i++) {
        scanf("%s", row);
        for (int j = 1; j <= n; j++) {
            paths[j] = row[j - 1] == '*' ? 0 : (paths[j] + paths[j - 1]) % MODULUS;
            visits[j] = row[j - 1] == '*' ? 0 : visits[j] + visits[j - 1];
            calls += visits[j];
        }
    }
#ifdef RECURSION
    double seconds = calls * 2e-7;
#else
    double seconds = n < 12 ? 0 : 1e9;
#endif
    if (seconds > 1e-3)
        for (clock_t start = clock(); clock() - start < seconds * CLOCKS_PER_SEC;) {}
    printf("%d\n", paths[n]);
}
