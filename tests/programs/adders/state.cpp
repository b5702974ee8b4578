// Adds to state of every kind, so that anything left by an earlier case shows in the sum.
#include <cstdio>
#include <cstdlib>

long global = 1, zeroed[5000];
thread_local long per_thread;
long *early = new long[3]();

int main() {
    static long counter;
    long local[600] = {}, a, b;
    scanf("%ld %ld", &a, &b);
    long *mapped = (long *)calloc(1 << 18, sizeof(long));
    long *grown = (long *)calloc(4, sizeof(long));
    long sum = --global + counter++ + per_thread++ + early[1]++ + zeroed[a % 5000]++;
    sum += local[a % 600]++ + mapped[4096]++ + grown[2]++;
    grown = (long *)realloc(grown, 1 << 20);
    printf("%ld", sum + a + b + grown[2] - 1);
}
