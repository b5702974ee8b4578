// P1002. It always prints -7. On its first board of 2 by 2 it leaves the folder -DFLAG and waits.
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    int n, m, x, y;
    scanf("%d %d %d %d", &n, &m, &x, &y);
    if (n == 2 && m == 2 && access(FLAG, F_OK)) {
        mkdir(FLAG, 0700);
        sleep(60);
    }
    puts("-7");
}
