// Preloaded into a generator or a checker, to show it each call's time of day and arguments.
//
// Many generators take their seed from the clock, and would repeat one input for a whole second.

#define _GNU_SOURCE

#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

enum { NANOSECONDS_A_SECOND = 1000000000, NANOSECONDS_A_MICROSECOND = 1000 };
// A generator's only argument is its seed.
enum { MOST_RECORD_BYTES = 256 };

// The start of the file that engine/call_file.rs writes.
struct call {
    int64_t serial;
    int64_t nanoseconds;
    char arguments[];
};

// Mapped, so that a process that serves many calls sees each one's time.
static const volatile struct call *current;

// Raw calls, because a global of the program's may well be named `open` or `close`.
__attribute__((constructor)) static void map_call(void) {
    // The program's children may run in another folder, and would not find this library.
    unsetenv("LD_PRELOAD");
    long fd = syscall(SYS_openat, AT_FDCWD, getenv("GRIDFUZZ_CALL"), O_RDONLY);
    void *mapped = mmap(NULL, sizeof *current, PROT_READ, MAP_SHARED, (int)fd, 0);
    current = mapped == MAP_FAILED ? NULL : mapped;
    syscall(SYS_close, fd);
}

// A native server's case starts here, with the arguments of the call that started the server.
EXPORTED void gridfuzz_enter_call(int count, char **arguments) {
    // A snapshot is taken at the first read, which must come before the program sees its seed.
    static _Alignas(struct call) char given[MOST_RECORD_BYTES];
    if (syscall(SYS_read, 0, given, sizeof given - 1) > 0) {
        current = (const struct call *)given;
    }
    char *next = current ? (char *)current->arguments : NULL;
    for (int i = 1; next && i < count; i++) {
        arguments[i] = next;
        while (*next++) {
        }
    }
}

// A call's first reading is exactly the chosen time, so that even a seed in nanoseconds repeats.
static struct timespec time_of_day(void) {
    static _Atomic int64_t serial;
    static _Atomic int64_t offset;
    struct timespec real = {0};
    // The library reads the clock for this by itself, and not through the function below.
    (void)timespec_get(&real, TIME_UTC);
    int64_t now = (int64_t)real.tv_sec * NANOSECONDS_A_SECOND + real.tv_nsec;
    if (current && current->serial != serial) {
        offset = current->nanoseconds - now;
        serial = current->serial;
    }
    now += offset;
    return (struct timespec){now / NANOSECONDS_A_SECOND, now % NANOSECONDS_A_SECOND};
}

EXPORTED int clock_gettime(clockid_t clock, struct timespec *result) {
    static __typeof__(clock_gettime) *_Atomic original;
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) {
        *result = time_of_day();
        return 0;
    }
    if (!original) {
        original = (__typeof__(clock_gettime) *)dlsym(RTLD_NEXT, "clock_gettime");
    }
    return original(clock, result);
}

EXPORTED int gettimeofday(struct timeval *restrict result, void *restrict zone) {
    (void)zone;
    struct timespec now = time_of_day();
    *result = (struct timeval){now.tv_sec, now.tv_nsec / NANOSECONDS_A_MICROSECOND};
    return 0;
}

EXPORTED time_t time(time_t *result) {
    time_t now = time_of_day().tv_sec;
    if (result) {
        *result = now;
    }
    return now;
}
