// Shortens a snapshot case's exit: the program's destructors run, and the loader's walk does not.
//
// That walk writes to pages of every library, which must then be put back. It is left out only
// while every loaded library is the system's own, whose destructors have no effect that shows.
// Exit handlers, static objects and flushing are the C library's work, and still happen.

#define _GNU_SOURCE

#include "engines.h"
#include "raw.h"

#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>

#ifdef __GLIBC__

typedef void destructor(void);

static const char *const QUIET_LIBRARIES[] = {
    "linux-vdso.so",  "/ld-linux-",   "/libc.so",      "/libm.so",    "/libdl.so",
    "/libpthread.so", "/libgcc_s.so", "/libstdc++.so", "../files.so", "../server.so",
};

static struct {
    bool is_wanted;
    destructor *whole_walk;
    const struct link_map *last_library;
    destructor *const *destructors;
    size_t count;
} finish;

void shorten_exits(void) { finish.is_wanted = true; }

static void run_own_destructors(void) {
    if (finish.last_library->l_next) {
        finish.whole_walk();
        return;
    }
    for (size_t i = finish.count; i-- > 0;) {
        finish.destructors[i]();
    }
}

static bool is_quiet(const struct link_map *library) {
    for (size_t i = 0; i < COUNT(QUIET_LIBRARIES); i++) {
        if (strstr(library->l_name, QUIET_LIBRARIES[i])) {
            return true;
        }
    }
    return false;
}

static destructor *choose_finish(destructor *whole_walk) {
    const struct link_map *program = _r_debug.r_map;
    for (const struct link_map *library = program->l_next; library; library = library->l_next) {
        if (!is_quiet(library)) {
            return whole_walk;
        }
        finish.last_library = library;
    }
    for (const ElfW(Dyn) *entry = program->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI_ARRAY) {
            finish.destructors = (void *)(program->l_addr + entry->d_un.d_ptr);
        } else if (entry->d_tag == DT_FINI_ARRAYSZ) {
            finish.count = entry->d_un.d_val / sizeof *finish.destructors;
        }
    }
    finish.whole_walk = whole_walk;
    return run_own_destructors;
}

EXPORTED int __libc_start_main(void *entry, int count, char **args, void *init, void *fini,
                               destructor *loader_fini, void *stack_end) {
    __typeof__(__libc_start_main) *original = dlsym(RTLD_NEXT, "__libc_start_main");
    if (finish.is_wanted && loader_fini) {
        loader_fini = choose_finish(loader_fini);
    }
    return original(entry, count, args, init, fini, loader_fini, stack_end);
}

#else

void shorten_exits(void) {}

#endif
