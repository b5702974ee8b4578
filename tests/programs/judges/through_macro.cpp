// Gets STEP from headers that only the compiler can find.
#include <cstdio>
#define HEADER "first.h"
#include HEADER
#include <second>

int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", n + FIRST + SECOND);
}
