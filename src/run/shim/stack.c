// Fills the stack just before `main`, with the numbers that gridfuzz lists in the environment.
//
// The compilers fill unset locals with zeros or with 0xFE. Neither disturbs a program that takes
// every entry for unmarked unless it holds -1, though a real stack has such values left on it.

#define _GNU_SOURCE

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __GLIBC__

// Start-up leaves nothing deeper than this, so the rest is zero in an ordinary run too.
enum { FILLED_WORDS = 8192 };
enum { MOST_MARKS = 24, DECIMAL = 10 };

typedef int main_function(int count, char **args, char **environment);

static main_function *program_main;
// A mark takes a whole word, and so shows at every integer width that can hold it.
static int64_t marks[MOST_MARKS];
static size_t mark_count;

static void read_marks(char *list) {
    do {
        marks[mark_count++] = strtoll(list, &list, DECIMAL);
    } while (*list && mark_count < MOST_MARKS);
}

__attribute__((noinline)) static void fill_stack(void) {
    int64_t words[FILLED_WORDS];
    for (size_t i = 0; i < FILLED_WORDS; i++) {
        words[i] = marks[i % mark_count];
    }
    // Keeps the compiler from dropping stores that nothing here reads.
    __asm__ volatile("" : : "r"(words) : "memory");
}

static int fill_then_main(int count, char **args, char **environment) {
    fill_stack();
    return program_main(count, args, environment);
}

__attribute__((visibility("default"))) int __libc_start_main(main_function *entry, int count,
                                                             char **args, void *init, void *fini,
                                                             void *loader_fini, void *stack_end) {
    __typeof__(__libc_start_main) *original = dlsym(RTLD_NEXT, "__libc_start_main");
    char *fill = getenv("GRIDFUZZ_STACK_FILL");
    if (fill) {
        read_marks(fill);
        program_main = entry;
        entry = fill_then_main;
    }
    return original(entry, count, args, init, fini, loader_fini, stack_end);
}

#endif
