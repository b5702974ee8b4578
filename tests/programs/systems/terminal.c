// Asks whether its input is a terminal as glibc 2.42 does, before and after it reads.
#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>

static int is_no_terminal(void) {
    char settings[64];
    return ioctl(0, 0x802C542A, settings) < 0 && errno == ENOTTY;
}

int main(void) {
    int before = is_no_terminal();
    int number = 0;
    scanf("%d", &number);
    printf("%d %d %d\n", number, before, is_no_terminal());
    return 0;
}
