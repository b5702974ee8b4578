// The snapshot engine's cycle: take the snapshot, run a case from it, record it, put memory back.

#define _GNU_SOURCE

#include "snapshot.h"
#include "engines.h"

#include <stdlib.h>
#include <sys/mman.h>

// A repeated case runs the prelude again, so a longer one costs more than putting pages back.
enum { MOST_REPEATED_PRELUDE_MICROSECONDS = 250 };

static void map_own(uintptr_t address, size_t length, int protection) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    if (RAW(mmap, address, length, protection, flags, -1, 0) != (long)address) {
        give_up("engine-memory-unmapped");
    }
}

// glibc's own name, which a program's replacement for `malloc` leaves alone.
void *library_malloc(size_t length) __asm__("__libc_malloc") __attribute__((weak));

// Otherwise a C program would set up its heap again in every case, for the buffer of `stdin`.
// The block is never freed: a program that got it back would not find the usual zeros in it.
static void set_up_heap(void) {
    if (library_malloc) {
        library_malloc(1);
    }
}

void serve_from_snapshot(void) {
    set_up_heap();
    shorten_exits();
    map_own(STACK_ADDRESS, STACK_BYTES, PROT_READ | PROT_WRITE);
    map_own(STATE_ADDRESS, sizeof(struct snapshot), PROT_READ | PROT_WRITE);
    map_own(COPIES_ADDRESS, MOST_CASE_BYTES, PROT_READ);
    batch_open(&STATE->batch, REQUEST_ADDRESS, REPLY_ADDRESS);
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
        RAW(fstat, fd, &STATE->stream_status[fd]);
    }
    reserve_stubs();
    STATE->awaits_runtime_thread_id = getenv("GRIDFUZZ_RUNTIME_READS_THREAD_ID") != NULL;
    open_dialogue();
    watch_clocks();
    trap_system_calls();
}

static _Noreturn void run_from_snapshot(struct bytes input) {
    STATE->process = (struct process){.input = input,
                                      .written[REPORT] = STATE->prelude_report_bytes,
                                      .program_break = STATE->memory.first_break};
    STATE->cases_started++;
    if (STATE->reads_cpu_clock) {
        case_microseconds();
    }
    resume(&STATE->registers);
}

static _Noreturn void start_case(bool starts_batch) {
    if (starts_batch) {
        batch_await(&STATE->batch);
        STATE->batch_ticks = 0;
    }
    run_from_snapshot(batch_next(&STATE->batch));
}

// Every case begins by making the call in `context` again.
void take_snapshot(const ucontext_t *context) {
    struct registers *registers = &STATE->registers;
    registers->floating_point = *context->uc_mcontext.fpregs;
    copy_bytes(registers->general, context->uc_mcontext.gregs, sizeof registers->general);
    registers->general[REG_RIP] -= SYSCALL_INSTRUCTION_BYTES;
    STATE->prelude_microseconds = process_microseconds();
    STATE->prelude_report_bytes = STATE->process.written[REPORT];
    protect_all_regions();
    STATE->is_taken = true;
    trap_time();
    start_case(true);
}

static void record_case(enum ending ending, int code, bool ran_to_its_end) {
    struct bytes streams[STREAM_COUNT];
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        size_t length = ran_to_its_end ? STATE->process.written[stream] : 0;
        size_t kept = stream == OUTPUT ? length : LEAST(length, MOST_TAIL_BYTES);
        streams[stream] = (struct bytes){STATE->streams[stream] + length - kept, kept};
    }
    batch_record(&STATE->batch, ending, code, streams);
}

static bool is_batch_over(void) {
    bool is_overdue = STATE->batch_ticks >= BATCH_MICROSECONDS / TICK_MICROSECONDS;
    return is_overdue || !batch_has_next(&STATE->batch);
}

void end_case(enum ending ending, int code) {
    restore_pages();
    // The cases before it may be the cause.
    if (STATE->process.is_repeat && ending != OUT_OF_TIME) {
        run_from_snapshot(STATE->process.input);
    }
    bool ran_to_its_end = ending == EXITED || ending == SIGNALLED;
    record_case(ending, code, ran_to_its_end);
    bool ends_batch = !ran_to_its_end || is_batch_over();
    start_case(STATE->dialogue.is_on ? end_dialogue(ending, code, ends_batch) : ends_batch);
}

// An interpreter calls this just before it runs a program that it can clean up after.
EXPORTED void gridfuzz_expect_repeats(void) {
    STATE->program_start_microseconds = process_microseconds();
}

EXPORTED int gridfuzz_has_long_prelude(void) {
    long prelude = STATE->prelude_microseconds - STATE->program_start_microseconds;
    // A dialogue cannot be run a second time, as a repeated case that fails must be.
    return !STATE->is_taken || STATE->dialogue.is_on ||
           prelude > MOST_REPEATED_PRELUDE_MICROSECONDS;
}

long model_next_case(void) {
    if (!STATE->program_start_microseconds) {
        decline();
    }
    record_case(EXITED, 0, true);
    // Only putting memory back lets the addresses of an unmapped block be used again.
    if (is_batch_over() || has_unmapped()) {
        restore_pages();
        start_case(is_batch_over());
    }
    struct process *process = &STATE->process;
    *process = (struct process){.input = batch_next(&STATE->batch),
                                .program_break = process->program_break,
                                .is_repeat = true};
    return 0;
}

// What the program's own handler would do is for a real process to show.
void end_case_by_signal(int signal) {
    end_case(STATE->handled_signals & signal_bit(signal) ? DECLINED : SIGNALLED, signal);
}

void decline(void) { end_case(DECLINED, 0); }
