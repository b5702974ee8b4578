// Decides which calls may really be made before the snapshot, once for all cases.
//
// Such a call cannot depend on the input, produce output, or leave anything in the kernel that a
// case could use up. The first call that might is where the snapshot is taken.

#define _GNU_SOURCE

#include "snapshot.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>

static bool is_own_file(long fd) { return (int)fd >= STANDARD_STREAMS && (int)fd < REPORT_FD; }

static bool is_harmless(const struct call *call) {
    const long *args = call->args;
    switch (call->number) {
    case SYS_munmap:
    case SYS_mremap:
    case SYS_mprotect:
    case SYS_madvise:
    case SYS_getpid:
    case SYS_gettid:
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid:
    case SYS_getcwd:
    case SYS_getrandom:
    case SYS_getrlimit:
    case SYS_prlimit64:
    case SYS_sched_getaffinity:
    case SYS_clock_gettime:
    case SYS_sysinfo:
    case SYS_uname:
    case SYS_access:
    case SYS_faccessat:
    case SYS_stat:
    case SYS_lstat:
    case SYS_readlink:
        return true;
    case SYS_read:
    case SYS_pread64:
    case SYS_lseek:
    case SYS_fstat:
    case SYS_fcntl:
    case SYS_getdents64:
    case SYS_close:
        return is_own_file(args[0]);
    case SYS_ioctl:
        return asks_for_a_terminal(args[1]) || is_own_file(args[0]);
    case SYS_newfstatat:
    case SYS_statx:
        return is_own_file(args[0]) || (int)args[0] == AT_FDCWD;
    case SYS_mmap:
        return (args[3] & MAP_ANONYMOUS || is_own_file(args[4])) &&
               !(args[3] & MAP_SHARED && args[2] & PROT_WRITE);
    case SYS_futex:
        return (args[1] & FUTEX_CMD_MASK) == FUTEX_WAKE;
    case SYS_poll:
        // Rust checks that the standard streams are open, and does not wait.
        return (int)args[2] == 0;
    default:
        return false;
    }
}

static bool is_a_standard_stream(long fd) {
    struct stat file = {0};
    RAW(fstat, fd, &file);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        const struct stat *standard = &STATE->stream_status[stream];
        if (file.st_dev == standard->st_dev && file.st_ino == standard->st_ino) {
            return true;
        }
    }
    return false;
}

// A path such as /dev/stdin is a second way to the input, which only a real process has.
static bool try_opening(const struct call *call, long flags, long *result) {
    if (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) {
        return false;
    }
    *result = pass_to_kernel(call);
    if (*result >= 0 && is_a_standard_stream(*result)) {
        RAW(close, *result);
        return false;
    }
    return true;
}

bool try_before_snapshot(const struct call *call, long *result) {
    switch (call->number) {
    case SYS_open:
        return try_opening(call, call->args[1], result);
    case SYS_openat:
        return try_opening(call, call->args[2], result);
    case SYS_brk:
        *result = RAW(brk, 0);
        STATE->memory.highest_break = MOST(STATE->memory.highest_break, (uintptr_t)*result);
        *result = pass_to_kernel(call);
        return true;
    case SYS_rt_sigaction:
        *result = model_signal_action(call);
        return true;
    case SYS_sigaltstack:
        *result = model_signal_stack(call);
        return true;
    default:
        if (!is_harmless(call)) {
            return false;
        }
        *result = pass_to_kernel(call);
        return true;
    }
}
