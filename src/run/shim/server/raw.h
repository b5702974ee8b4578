// System calls made without the C library.
//
// A program may replace the library's functions with globals of its own, and the snapshot engine
// traps every call made outside this shim. Failure is a negative error number, and errno stays.

#ifndef GRIDFUZZ_RAW_H
#define GRIDFUZZ_RAW_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

#define EXPORTED __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))

// RAW(write, fd, bytes, length) makes the call SYS_write.
#define RAW(name, ...) RAW_PADDED(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define RAW_PADDED(number, a, b, c, d, e, f, ...)                                                  \
    raw_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

enum { KILOBYTE = 1024, MICROSECONDS_A_SECOND = 1000000, NANOSECONDS_A_MICROSECOND = 1000 };

#ifdef __x86_64__
static inline long raw_call(long number, long a, long b, long c, long d, long e, long f) {
    register long fourth __asm__("r10") = d;
    register long fifth __asm__("r8") = e;
    register long sixth __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), "r"(sixth)
                     : "rcx", "r11", "memory");
    return number;
}
#else
long syscall(long number, ...);

static inline long raw_call(long number, long a, long b, long c, long d, long e, long f) {
    long result = syscall(number, a, b, c, d, e, f);
    return result == -1 ? -errno : result;
}
#endif

static inline _Noreturn void raw_exit(int code) {
    for (;;) {
        RAW(exit_group, code);
    }
}

// These two need no vector registers and no call out of the shim.
void copy_bytes(void *to, const void *from, size_t length);
void zero_bytes(void *to, size_t length);

#endif
