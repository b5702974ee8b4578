// The signals through which the snapshot engine gets control: system calls, faults and time.
//
// No handler blocks any signal, so a handler may be left by a jump, with nothing to undo.

#define _GNU_SOURCE

#include "snapshot.h"

#include <linux/audit.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/time.h>

enum {
    SET_SYSCALL_USER_DISPATCH = 59,
    DISPATCH_ON = 1,
    HAS_RESTORER = 0x04000000,
    FAULT_WAS_A_WRITE = 2,
};

static const int FATAL_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};

// The linker puts the ELF header before the shim's code, and the dynamic section after it.
extern const char shim_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));
extern const char shim_end[] __asm__("_DYNAMIC") __attribute__((visibility("hidden")));

typedef void handler(int signal, siginfo_t *info, ucontext_t *context);

// The kernel's layout, which is not the C library's.
struct signal_action {
    handler *function;
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
};

static void handle(int signal, handler *function) {
    unsigned long flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART | HAS_RESTORER;
    struct signal_action action = {function, flags, return_from_signal, 0};
    struct signal_action previous = {0};
    RAW(rt_sigaction, signal, &action, &previous, sizeof action.mask);
    if (previous.function) {
        STATE->handled_signals |= signal_bit(signal);
    }
}

static bool interrupted_the_shim(const ucontext_t *context) {
    uintptr_t place = context->uc_mcontext.gregs[REG_RIP];
    return place >= (uintptr_t)shim_start && place < (uintptr_t)shim_end;
}

static bool retry_through_a_patch(greg_t *registers) {
    greg_t site = registers[REG_RIP] - SYSCALL_INSTRUCTION_BYTES;
    greg_t start = (greg_t)patch_call_site((uint8_t *)site);
    if (!start) {
        return false;
    }
    registers[REG_RIP] = start;
    // Every case may begin with this very call.
    if (STATE->registers.general[REG_RIP] == site) {
        STATE->registers.general[REG_RIP] = start;
    }
    return true;
}

static void on_system_call(int signal, siginfo_t *info, ucontext_t *context) {
    greg_t *registers = context->uc_mcontext.gregs;
    struct call call = {registers[REG_RAX],
                        {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                         registers[REG_R10], registers[REG_R8], registers[REG_R9]}};
    bool is_ordinary = info->si_arch == AUDIT_ARCH_X86_64;
    long result = 0;
    if (!STATE->is_taken) {
        if (!is_ordinary || !try_before_snapshot(&call, &result)) {
            take_snapshot(context);
        }
    } else if (!is_ordinary) {
        end_case(DECLINED, signal);
    } else if (retry_through_a_patch(registers)) {
        return;
    } else {
        result = model_call(&call);
    }
    registers[REG_RAX] = result;
}

static void on_fault(int signal, siginfo_t *info, ucontext_t *context) {
    if (!STATE->is_taken) {
        give_up("faults-in-prelude");
    }
    uintptr_t address = (uintptr_t)info->si_addr;
    if (signal == SIGSEGV && is_hidden((struct range){address, address + 1})) {
        decline();
    }
    bool hit_protection = signal == SIGSEGV && info->si_code == SEGV_ACCERR &&
                          (context->uc_mcontext.gregs[REG_ERR] & FAULT_WAS_A_WRITE);
    if (hit_protection && open_page(address)) {
        return;
    }
    // The program gave a call a bad pointer, which the kernel would merely have refused.
    if (interrupted_the_shim(context)) {
        decline();
    }
    end_case_by_signal(signal);
}

static void on_tick(int signal, siginfo_t *info, ucontext_t *context) {
    (void)info;
    STATE->batch_ticks++;
    if (interrupted_the_shim(context)) {
        return;
    }
    if (case_microseconds() >= STATE->batch.request->cpu_microseconds) {
        end_case(OUT_OF_TIME, signal);
    }
}

void trap_system_calls(void) {
    stack_t stack = {.ss_sp = (void *)STACK_ADDRESS, .ss_size = STACK_BYTES};
    RAW(sigaltstack, &stack, 0);
    handle(SIGSYS, on_system_call);
    for (size_t i = 0; i < COUNT(FATAL_SIGNALS); i++) {
        handle(FATAL_SIGNALS[i], on_fault);
    }
    // Until the snapshot, reading the processor's counter faults: every case would get that value.
    RAW(prctl, PR_SET_TSC, PR_TSC_SIGSEGV);
    uintptr_t length = (uintptr_t)shim_end - (uintptr_t)shim_start;
    if (RAW(prctl, SET_SYSCALL_USER_DISPATCH, DISPATCH_ON, shim_start, length, 0) < 0) {
        give_up("no-syscall-dispatch");
    }
}

void trap_time(void) {
    RAW(prctl, PR_SET_TSC, PR_TSC_ENABLE);
    handle(SIGPROF, on_tick);
    struct itimerval ticks = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
    RAW(setitimer, ITIMER_PROF, &ticks, 0);
}
