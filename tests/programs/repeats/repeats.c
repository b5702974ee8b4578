// Asks for case after case as Python's driver does, and prints how many it has seen in a row.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DONE_FD = 64, BLOCK_BYTES = 4096 };

int main(void) {
    ((void (*)(void))dlsym(RTLD_DEFAULT, "gridfuzz_expect_repeats"))();
    for (int count = 1;; count++) {
        char way = 0;
        if (read(0, &way, 1) != 1 || (way == 'f' && count > 1)) {
            return 1;
        }
        if (way == 'd' && count > 1) {
            usleep(1);
        }
        if (way == 'u') {
            int flags = MAP_PRIVATE | MAP_ANONYMOUS;
            munmap(mmap(0, BLOCK_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0), BLOCK_BYTES);
        }
        printf("%c%d", way, count);
        if (fflush(stdout) || write(DONE_FD, "", 0)) {
            return 1;
        }
    }
}
