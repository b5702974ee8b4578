// Prints its answer as it exits, if the steps of exiting come in the usual order.
#include <cstdio>
#include <cstdlib>

static char digits[32];
static int step;

static void take_step(int expected) { step = step == expected ? step + 1 : -9; }

static struct Static {
    ~Static() { take_step(1); }
} object;

__attribute__((destructor(300))) static void earlier() { take_step(2); }

__attribute__((destructor(200))) static void later() { printf("%s", step == 3 ? digits : "order"); }

int main() {
    long a, b;
    scanf("%ld %ld", &a, &b);
    sprintf(digits, "%ld", a + b);
    atexit([] { take_step(0); });
}
