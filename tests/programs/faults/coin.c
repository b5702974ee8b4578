// Prints a different answer from run to run.
#include <stdio.h>

int main(void) {
    scanf("%*d");
    printf("%d\n", fgetc(fopen("/dev/urandom", "r")) % 2);
}
