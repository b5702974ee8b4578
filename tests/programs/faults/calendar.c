// Always wrong, and in a way that changes only once a second.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand((unsigned)time(NULL));
    printf("%d\n", -1 - rand());
    return 0;
}
