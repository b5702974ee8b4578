// Decides which calls may really be made before the snapshot, once for all cases.
//
// Such a call cannot depend on the input, produce output, leave anything in the kernel that a
// case could use up, or give a result that differs from one process to the next, as a clock, a
// seed or an id does. The first call that might is where the snapshot is taken.

#define _GNU_SOURCE

#include "snapshot.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/statfs.h>

static bool is_own_file(long fd) { return (int)fd >= STANDARD_STREAMS && (int)fd < REPORT_FD; }

static bool is_harmless(const struct call *call) {
    const long *args = call->args;
    switch (call->number) {
    case SYS_brk:
    case SYS_munmap:
    case SYS_mremap:
    case SYS_mprotect:
    case SYS_madvise:
    case SYS_getuid:
    case SYS_geteuid:
    case SYS_getgid:
    case SYS_getegid:
    case SYS_getcwd:
    case SYS_getrlimit:
    case SYS_prlimit64:
    case SYS_sched_getaffinity:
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

// Such as /dev/urandom and /proc/uptime. Runtimes read their own mappings to find their stack.
static bool differs_between_processes(long fd, const char *path) {
    struct stat file = {0};
    struct statfs system = {0};
    RAW(fstat, fd, &file);
    RAW(fstatfs, fd, &system);
    return S_ISCHR(file.st_mode) ||
           (system.f_type == PROC_SUPER_MAGIC && strcmp(path, "/proc/self/maps") != 0);
}

// A path such as /dev/stdin is a second way to the input, which only a real process has.
static bool try_opening(const struct call *call, long path, long flags, long *result) {
    if (flags & (O_ACCMODE | O_CREAT | O_TRUNC) || dialogue_file((const char *)path)) {
        return false;
    }
    *result = pass_to_kernel(call);
    if (*result >= 0 &&
        (is_a_standard_stream(*result) || differs_between_processes(*result, (const char *)path))) {
        RAW(close, *result);
        return false;
    }
    return true;
}

bool try_before_snapshot(const struct call *call, long *result) {
    switch (call->number) {
    case SYS_open:
        return try_opening(call, call->args[0], call->args[1], result);
    case SYS_openat:
        return try_opening(call, call->args[1], call->args[2], result);
    case SYS_gettid:
        if (!STATE->awaits_runtime_thread_id) {
            return false;
        }
        STATE->awaits_runtime_thread_id = false;
        *result = pass_to_kernel(call);
        return true;
    case SYS_write:
        // Every case's report then starts with these bytes.
        if ((int)call->args[0] != REPORT_FD ||
            STATE->process.written[REPORT] + call->args[2] > MOST_TAIL_BYTES) {
            return false;
        }
        *result = model_stream_call(call);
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
