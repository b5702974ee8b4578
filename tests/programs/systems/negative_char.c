// Right wherever `char` is signed, as it is on a judge.
#include <stdio.h>

int main(void) {
    volatile char step = -1;
    printf("%d\n", step);
    return 0;
}
