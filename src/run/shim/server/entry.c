// Starts the engine that gridfuzz names in the environment.

#define _GNU_SOURCE

#include "batch.h"
#include "engines.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <fcntl.h>

// A folder's link count is two more than the number of folders in it.
enum { LINKS_WITH_ONE_THREAD = 3 };

static bool has_other_threads(void) {
    struct stat tasks = {0};
    RAW(newfstatat, AT_FDCWD, "/proc/self/task", &tasks, 0);
    return tasks.st_nlink > LINKS_WITH_ONE_THREAD;
}

// clock.c has it, where the program is a generator or a checker.
__attribute__((weak)) EXPORTED void gridfuzz_enter_call(int count, char **arguments);

// Returns whether this is a case of a server.
static bool serve(const char *variable) {
    const char *engine = getenv(variable);
    if (!engine) {
        return false;
    }
    bool forks = strcmp(engine, "fork") == 0;
    // The program's own children must not become servers.
    unsetenv(variable);
    unsetenv("LD_PRELOAD");
    if (has_other_threads()) {
        give_up("threads-at-start");
    }
    if (forks) {
        serve_by_forking();
        return true;
    }
#ifdef __x86_64__
    serve_from_snapshot();
#else
    give_up("wrong-processor");
#endif
    return true;
}

// A preloaded library's constructor runs before the program's own, which may already read input.
__attribute__((constructor)) static void serve_from_the_start(int count, char **arguments) {
    if (serve("GRIDFUZZ_ENGINE") && gridfuzz_enter_call) {
        gridfuzz_enter_call(count, arguments);
    }
}

// An interpreter calls this once it has started up.
EXPORTED void gridfuzz_serve(void) { serve("GRIDFUZZ_ENGINE_ON_CALL"); }
