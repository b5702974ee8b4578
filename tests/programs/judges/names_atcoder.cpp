// Has a variable with the name of a judge's macro.
#include <cstdio>

int ATCODER;

int main() {
    scanf("%d", &ATCODER);
    printf("%d\n", ATCODER);
}
