// Leaves the rounding mode changed, and holds a floating-point value across its first read.
#include <fenv.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    volatile double quarter = 0.25;
    long a, b;
    scanf("%ld %ld", &a, &b);
    printf("%ld", lrint(a + b + quarter));
    fesetround(FE_UPWARD);
}
