// Plays the kernel's part in the calls that a case makes, and declines the case at any other.
//
// The kernel is never given a pointer into the program: it would fail on a protected page, where
// a write of our own faults and is handled like the program's.

#define _GNU_SOURCE

#include "snapshot.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>

enum {
    EXIT_CODE_MASK = 0xFF,
    MOST_RANDOM_BYTES = 256,
    MOST_PROCESS_ID = 4000000,
    SIGNAL_ACTION_BYTES = 32,
};

static long model_random(void *to, size_t wanted, long flags) {
    uint8_t bytes[MOST_RANDOM_BYTES];
    long length = RAW(getrandom, bytes, LEAST(wanted, sizeof bytes), flags);
    copy_bytes(to, bytes, length < 0 ? 0 : length);
    return length;
}

long process_microseconds(void) {
    struct timespec time = {0};
    RAW(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * MICROSECONDS_A_SECOND + time.tv_nsec / NANOSECONDS_A_MICROSECOND;
}

// Counts from the first reading, at most a tick late, so that starting a case needs no system call.
long case_microseconds(void) {
    long now = process_microseconds();
    if (!STATE->process.first_cpu_reading) {
        STATE->process.first_cpu_reading = now;
    }
    return now - STATE->process.first_cpu_reading;
}

static long model_clock(long clock, struct timespec *to) {
    // The kernel's own CPU clock would show the time of all cases so far.
    if (clock == CLOCK_PROCESS_CPUTIME_ID) {
        if (!STATE->reads_cpu_clock) {
            STATE->reads_cpu_clock = true;
            decline();
        }
        long used = STATE->prelude_microseconds + case_microseconds();
        *to = (struct timespec){used / MICROSECONDS_A_SECOND,
                                used % MICROSECONDS_A_SECOND * NANOSECONDS_A_MICROSECOND};
        return 0;
    }
    if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) {
        decline();
    }
    struct timespec time = {0};
    long result = RAW(clock_gettime, clock, &time);
    *to = time;
    return result;
}

static void deliver_abort(void) {
    if (STATE->process.is_abort_pending && !(STATE->process.signal_mask & signal_bit(SIGABRT))) {
        end_case_by_signal(SIGABRT);
    }
}

// The mask is noted and never set. Before glibc 2.34, `abort` sends its signal while all are
// blocked.
static long model_signal_mask(const struct call *call) {
    uint64_t old = STATE->process.signal_mask;
    if (call->args[1]) {
        uint64_t given =
            *(const uint64_t *)call->args[1] & ~(signal_bit(SIGKILL) | signal_bit(SIGSTOP));
        switch (call->args[0]) {
        case SIG_BLOCK:
            STATE->process.signal_mask = old | given;
            break;
        case SIG_UNBLOCK:
            STATE->process.signal_mask = old & ~given;
            break;
        case SIG_SETMASK:
            STATE->process.signal_mask = given;
            break;
        default:
            decline();
        }
    }
    if (call->args[2]) {
        *(uint64_t *)call->args[2] = old;
    }
    deliver_abort();
    return 0;
}

// A handler is noted and never installed. A case in which it would run is declined.
long model_signal_action(const struct call *call) {
    void *const *handler = (void *const *)call->args[1];
    if (handler && *handler != SIG_DFL) {
        STATE->handled_signals |= signal_bit(call->args[0]);
    }
    if (call->args[2]) {
        zero_bytes((void *)call->args[2], SIGNAL_ACTION_BYTES);
    }
    return 0;
}

// Saying that there is one already keeps Rust from setting up and tearing down its own.
long model_signal_stack(const struct call *call) {
    if (call->args[1]) {
        *(stack_t *)call->args[1] = (stack_t){0};
    }
    return 0;
}

long model_call(const struct call *call) {
    const long *args = call->args;
    switch (call->number) {
    case SYS_exit:
    case SYS_exit_group:
        end_case(EXITED, (int)(args[0] & EXIT_CODE_MASK));
    case SYS_brk:
        return model_break(args[0]);
    case SYS_mmap:
        return model_mapping(call);
    case SYS_munmap:
        return model_unmapping(args[0], args[1]);
    case SYS_mremap:
        return model_remapping(call);
    case SYS_madvise:
        // numpy gives this hint for a large array. It changes no contents.
        if (args[2] != MADV_HUGEPAGE) {
            decline();
        }
        return 0;
    case SYS_mbind:
        // OpenBLAS gives this one for its buffers.
        return 0;
    case SYS_getpid:
    case SYS_gettid:
        // Each case has an id of its own. No call that takes one reaches the kernel.
        return (pass_to_kernel(call) + STATE->cases_started) % MOST_PROCESS_ID + 2;
    case SYS_getrandom:
        return model_random((void *)args[0], args[1], args[2]);
    case SYS_clock_gettime:
        return model_clock((int)args[0], (struct timespec *)args[1]);
    case SYS_futex:
        if ((args[1] & FUTEX_CMD_MASK) != FUTEX_WAKE) {
            decline();
        }
        return 0;
    case SYS_rt_sigprocmask:
        return model_signal_mask(call);
    case SYS_rt_sigaction:
        return model_signal_action(call);
    case SYS_sigaltstack:
        return model_signal_stack(call);
    case SYS_tgkill:
        if ((int)args[2] != SIGABRT) {
            decline();
        }
        STATE->process.is_abort_pending = true;
        deliver_abort();
        return 0;
    default:
        return STATE->dialogue.is_on ? model_dialogue_call(call) : model_stream_call(call);
    }
}
