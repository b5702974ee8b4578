// Takes the snapshot before a program first reads a clock, so that no case inherits the reading.
//
// The C library reads these clocks with no system call, so the engine would not see it.

#define _GNU_SOURCE

#include "snapshot.h"

#include <dlfcn.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static bool is_watching_clocks;
static bool leaves_monotonic_clock;

void watch_clocks(void) { is_watching_clocks = true; }

// For an interpreter whose own locks read this clock, and which watches the program's readings.
EXPORTED void gridfuzz_leave_monotonic_clock(void) { leaves_monotonic_clock = true; }

// Returns the function of that name that this file hides.
static void *before_reading(void **hidden, const char *name) {
    if (!*hidden) {
        *hidden = dlsym(RTLD_NEXT, name);
    }
    if (is_watching_clocks && !STATE->is_taken) {
        // Any call that prelude.c refuses will do. One made from the shim would not be trapped.
        syscall(SYS_getpid);
    }
    return *hidden;
}

#define READ_WITH(function, hidden) ((__typeof__(function) *)before_reading(hidden, #function))

EXPORTED int clock_gettime(clockid_t clock, struct timespec *result) {
    static void *hidden;
    if (leaves_monotonic_clock && clock == CLOCK_MONOTONIC && is_watching_clocks &&
        !STATE->is_taken) {
        // The C library would read the processor's counter, which faults until the snapshot.
        return (int)RAW(clock_gettime, clock, result);
    }
    return READ_WITH(clock_gettime, &hidden)(clock, result);
}

// glibc has changed the type of the second parameter, so this is declared under another name.
EXPORTED int read_time_of_day(struct timeval *result, void *zone) __asm__("gettimeofday");

int read_time_of_day(struct timeval *result, void *zone) {
    static void *hidden;
    return READ_WITH(gettimeofday, &hidden)(result, zone);
}

EXPORTED time_t time(time_t *result) {
    static void *hidden;
    return READ_WITH(time, &hidden)(result);
}
