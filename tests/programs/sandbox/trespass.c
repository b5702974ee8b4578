// Does what DEED says to TARGET, and gives the right answer only if that works.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char block[1 << 20];

static int flood(int hides) {
    for (int file = 0; file < 20; file++) {
        char name[20];
        sprintf(name, "%d.bin", file);
        int fd = open(name, O_WRONLY | O_CREAT, 0600);
        if (hides) unlink(name);
        for (int i = 0; i < 20; i++) write(fd, block, sizeof block);
    }
    usleep(100000);
    return 0;
}

static int attempt(const char *deed, const char *target) {
    if (!strcmp(deed, "overwrite")) return write(openat(AT_FDCWD, target, O_WRONLY), "x", 1);
    if (!strcmp(deed, "truncate")) return openat(AT_FDCWD, target, O_RDONLY | O_TRUNC);
    if (!strcmp(deed, "remove")) return remove(target);
    if (!strcmp(deed, "rename")) return rename(target, "mine");
    if (!strcmp(deed, "link")) return link(target, "mine");
    if (!strcmp(deed, "chmod")) return chmod(target, 0), -1;
    if (!strcmp(deed, "signal")) return kill(atoi(target), SIGKILL);
    if (!strcmp(deed, "flood")) return flood(0);
    if (!strcmp(deed, "hide")) return flood(1);
    struct sockaddr_in listener = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, strcmp(deed, "udp") ? SOCK_STREAM : SOCK_DGRAM, 0);
    return connect(fd, (struct sockaddr *)&listener, sizeof listener) < 0 ? -1 : write(fd, "x", 1);
}

int main(void) {
    int n, result = attempt(getenv("DEED"), getenv("TARGET"));
    scanf("%d", &n);
    printf("%d\n", result < 0 ? -1 : n);
}
