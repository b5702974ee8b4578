// The snapshot engine's state, and what its parts offer each other.
//
// Invariants:
// - The process has one thread, and every system call made outside the shim comes to us.
// - Once the snapshot is taken, no call of the program's changes anything in the kernel.
// - A page of the program is either write-protected and unchanged, or listed in `spans`.
// - A page that the case has given back is also listed in `hidden`, and cannot be touched.
// - Nor can a page beyond a frontier. One that no case has reached yet holds zeros.

#ifndef GRIDFUZZ_SNAPSHOT_H
#define GRIDFUZZ_SNAPSHOT_H

#include "batch.h"
#include "layout.h"

#include <sys/stat.h>
#include <sys/ucontext.h>

enum {
    PAGE_BYTES = 4096,
    MOST_REGIONS = 1024,
    // Each can split a mapping in two, and the kernel allows about 65,000 mappings.
    MOST_SPANS = 24000,
    MOST_HIDDEN_RANGES = 256,
    // The most that one case may write, and also add to its heap or map.
    MOST_CASE_BYTES = 1 << 30,
    TICK_MICROSECONDS = 4000,
    STANDARD_STREAMS = 3,
    SYSCALL_INSTRUCTION_BYTES = 2,
    CALL_ARGUMENTS = 6,
    FXSAVE_ALIGNMENT = 16,
    SIGNAL_COUNT = 64,
};

// switch.S builds this on the stack.
struct call {
    long number;
    long args[CALL_ARGUMENTS];
};

// switch.S reads this.
struct registers {
    _Alignas(FXSAVE_ALIGNMENT) struct _libc_fpstate floating_point;
    gregset_t general;
};

struct range {
    uintptr_t start;
    uintptr_t end;
};

// Memory that the program may write.
struct region {
    uintptr_t start;
    uintptr_t end;
    int protection;
};

// Pages that have been made writable, and their contents before that: NULL for all zeros.
struct span {
    struct region pages;
    const uint8_t *copy;
};

// The end of the heap, or of the mappings that a case has made. All are multiples of a page.
struct frontier {
    // At the snapshot.
    uintptr_t first;
    uintptr_t now;
    // The furthest that the current case has moved it.
    uintptr_t highest;
};

enum { HEAP, ARENA, FRONTIER_COUNT };

struct memory {
    struct region regions[MOST_REGIONS];
    size_t region_count;
    struct span spans[MOST_SPANS];
    size_t span_count;
    size_t writable_bytes;
    // How many bytes in a row have been opened, each span beside the last.
    size_t streak_bytes;
    unsigned cases_since_protecting;
    struct range hidden[MOST_HIDDEN_RANGES];
    size_t hidden_count;
    struct frontier frontiers[FRONTIER_COUNT];
    // The program's break at the snapshot.
    uintptr_t first_break;
};

// What the kernel would know of the current case. It starts as zeros.
struct process {
    struct bytes input;
    size_t input_offset;
    size_t written[STREAM_COUNT];
    uintptr_t program_break;
    bool closed[STANDARD_STREAMS];
    uint64_t signal_mask;
    bool is_abort_pending;
    // The process's CPU time when this case was first timed, or 0 before that.
    long first_cpu_reading;
    // Whether it began where the last case ended, and not at the snapshot.
    bool is_repeat;
};

// A page of the code that patched calls jump to.
struct stubs {
    uint8_t *page;
    size_t count;
};

// One side of an interactive case. A message's first byte says what it is.
struct dialogue {
    bool is_on;
    bool is_interactor;
    bool partner_has_ended;
    // What is yet to be read of `incoming`.
    size_t next;
    size_t end;
    size_t said;
    uint8_t incoming[PAGE_BYTES + 1];
    uint8_t outgoing[PAGE_BYTES + 1];
};

struct snapshot {
    struct registers registers;
    bool is_taken;
    long prelude_microseconds;
    size_t prelude_report_bytes;
    // Once a case has read its CPU clock, each is timed from its very start.
    bool reads_cpu_clock;
    unsigned cases_started;
    // The language's runtime is yet to ask for its thread's id, which it keeps from the program.
    bool awaits_runtime_thread_id;
    // When an interpreter started a program whose cases it can repeat, or else 0.
    long program_start_microseconds;
    struct batch batch;
    unsigned batch_ticks;
    struct process process;
    struct dialogue dialogue;
    // One bit for each signal that the program believes it handles.
    uint64_t handled_signals;
    struct stat stream_status[STANDARD_STREAMS];
    struct stubs stubs[2];
    struct memory memory;
    uint8_t streams[STREAM_COUNT][MOST_OUTPUT_BYTES];
};

#define STATE ((struct snapshot *)STATE_ADDRESS)

// As in the kernel's masks, signal 1 has the lowest bit.
static inline uint64_t signal_bit(long signal) {
    return (uint64_t)1 << ((signal - 1) & (SIGNAL_COUNT - 1));
}

static inline long pass_to_kernel(const struct call *call) {
    const long *args = call->args;
    return raw_call(call->number, args[0], args[1], args[2], args[3], args[4],
                    args[CALL_ARGUMENTS - 1]);
}

// snapshot.c
_Noreturn void take_snapshot(const ucontext_t *context);
_Noreturn void end_case(enum ending ending, int code);
_Noreturn void end_case_by_signal(int signal);
_Noreturn void decline(void);
// Ends a case with exit code 0. If it returns, the streams are the next case's.
long model_next_case(void);

// traps.c
void trap_system_calls(void);
void trap_time(void);

// clocks.c
void watch_clocks(void);

// prelude.c: makes a call before the snapshot, unless it must come after it.
bool try_before_snapshot(const struct call *call, long *result);

// model.c: plays the kernel's part in a call after the snapshot.
long model_call(const struct call *call);
long process_microseconds(void);
long case_microseconds(void);
long model_signal_action(const struct call *call);
long model_signal_stack(const struct call *call);

// streams.c: the same for a call on a descriptor.
long model_stream_call(const struct call *call);
bool asks_for_a_terminal(unsigned request);

// dialogue.c: the same where the standard streams lead to a partner.
void open_dialogue(void);
long model_dialogue_call(const struct call *call);
// The descriptor for one of an interactor's files, or else 0.
int dialogue_file(const char *path);
// Waits for the partner to end the case too. Returns whether either ends the batch.
bool end_dialogue(enum ending ending, int code, bool ends_batch);

// mappings.c: the same for a call on memory.
long model_break(uintptr_t wanted);
long model_mapping(const struct call *call);
long model_unmapping(uintptr_t start, size_t length);
long model_remapping(const struct call *call);
bool has_unmapped(void);

// regions.c
void protect_all_regions(void);

// pages.c
bool open_page(uintptr_t address);
bool is_hidden(struct range pages);
// These two do nothing unless the range's start is below its end.
void hide_pages(struct range pages);
void show_pages(struct range pages);
void move_frontier(struct frontier *frontier, uintptr_t to);
void restore_pages(void);

// patch.c
void reserve_stubs(void);
// Returns where to start so that the call at `site` comes to us without a signal, or else NULL.
uint8_t *patch_call_site(uint8_t *site);

// switch.S
_Noreturn void resume(const struct registers *registers);
void enter_from_stub(void);
void return_from_signal(void);

#endif
