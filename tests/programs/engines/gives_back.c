// Gives memory back in the way that the input names, and prints what it then finds there.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGE = 4096, BYTES = 64 * PAGE };

static char *filled(char *block) { return memset(block, 7, BYTES); }

static char *mapped(void) {
    return filled(mmap(0, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

int main(void) {
    static char buffer[BUFSIZ], word[32];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    char *early = mapped(), *early_heap = filled(sbrk(BYTES));
    char *gone = mapped(), *gone_heap = filled(sbrk(BYTES));
    munmap(gone, BYTES);
    sbrk(-BYTES);
    read(0, word, sizeof word - 1);

    char *block = mapped();
#define ON(name) if (!strcmp(word, name))
    ON("unmap") munmap(block, BYTES);
    ON("unmap-early") munmap(block = early, BYTES);
    ON("unmapped-early") munmap(block, BYTES), block = gone;
    ON("shrink-heap") block = filled(sbrk(BYTES)), sbrk(-BYTES);
    ON("shrink-early-heap") block = early_heap, sbrk(-BYTES);
    ON("shrunk-early-heap") block = gone_heap;
    ON("shrink-mapping") mremap(block, BYTES, PAGE, MREMAP_MAYMOVE);
    ON("move-mapping") mremap(block, BYTES, 100 * BYTES, MREMAP_MAYMOVE);
    ON("protect") mprotect(block, BYTES, PROT_NONE);
    ON("advise") madvise(block, BYTES, MADV_DONTNEED);
    ON("regrow") filled(sbrk(BYTES)), sbrk(-BYTES), block = sbrk(BYTES);
    ON("regrow-early") sbrk(-BYTES), block = sbrk(BYTES);
    ON("keep-early") block = early;
    ON("keep-early-heap") block = early_heap;
    ON("follow-mapping") block = mremap(block, BYTES, 100 * BYTES, MREMAP_MAYMOVE);
    ON("tidy") munmap(block, BYTES), munmap(early, BYTES), sbrk(-BYTES), block = mapped();
    printf("%d\n", ((volatile char *)block)[BYTES / 2]);
}
