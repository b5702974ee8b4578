// Reads and writes through one call site, shaped like that of glibc 2.41. It prints its input, and
// then whether the site has been rewritten.
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#ifdef FRAME_POINTER
// push %rbp; mov %rsp, %rbp; mov 16(%rbp), %rax; syscall; leave; ret
static const char CODE[] = "\x55\x48\x89\xE5\x48\x8B\x45\x10\x0F\x05\xC9\xC3";
#else
// push %rbx; mov 16(%rsp), %rax; syscall; pop %rbx; ret
static const char CODE[] = "\x53\x48\x8B\x44\x24\x10\x0F\x05\x5B\xC3";
#endif

typedef long system_call(long, const char *, long, long, long, long, long number);

int main(void) {
    // Mapped, so that it lies among the libraries.
    void *page = mmap(0, sizeof CODE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(page, CODE, sizeof CODE);
    mprotect(page, sizeof CODE, PROT_READ | PROT_EXEC);
    system_call *call = (system_call *)page;
    char input[16] = {0};
    long length = call(0, input, sizeof input, 0, 0, 0, SYS_read);
    call(1, input, length, 0, 0, 0, SYS_write);
    const char *state = memcmp(page, CODE, sizeof CODE) ? " patched" : " intact";
    call(1, state, strlen(state), 0, 0, 0, SYS_write);
    return 0;
}
