// Models the calls that get memory and give it back.
//
// Memory that is given back is hidden until the case ends. A real process may crash on it, or may
// find a later mapping there, so a case that touches it is declined.

#define _GNU_SOURCE

#include "snapshot.h"

#include <sys/mman.h>

// The first hidden range lies between the break and the highest that it has been.
enum { HEAP_RANGE = 0 };

static uintptr_t page_up(uintptr_t bytes) { return (bytes + PAGE_BYTES - 1) & -PAGE_BYTES; }

void start_mappings(void) {
    struct memory *memory = &STATE->memory;
    uintptr_t start = page_up(memory->first_break);
    uintptr_t end = page_up(LEAST(memory->highest_break, start + MOST_CASE_BYTES));
    STATE->process.program_break = memory->first_break;
    memory->hidden[HEAP_RANGE] = (struct range){start, MOST(start, end)};
    memory->hidden_count = 1;
    hide_pages(memory->hidden[HEAP_RANGE]);
}

long model_break(uintptr_t wanted) {
    if (!wanted) {
        return (long)STATE->process.program_break;
    }
    if (wanted > STATE->memory.first_break + MOST_CASE_BYTES) {
        decline();
    }
    struct range *gap = &STATE->memory.hidden[HEAP_RANGE];
    uintptr_t end = page_up(wanted);
    hide_pages((struct range){end, gap->start});
    struct range regained = {gap->start, LEAST(end, gap->end)};
    *gap = (struct range){end, MOST(end, gap->end)};
    show_pages(regained);
    clear_pages(regained);
    STATE->process.program_break = wanted;
    return (long)wanted;
}

// No address is handed out twice in a case, so every mapping starts as zeros.
static uintptr_t allocate(size_t length) {
    size_t used = STATE->process.arena_used;
    if (!length || length > MOST_CASE_BYTES - used) {
        decline();
    }
    STATE->process.arena_used += page_up(length);
    return ARENA_ADDRESS + used;
}

long model_mapping(const struct call *call) {
    bool is_plain = !call->args[0] && call->args[2] == (PROT_READ | PROT_WRITE) &&
                    (call->args[3] & ~MAP_NORESERVE) == (MAP_PRIVATE | MAP_ANONYMOUS);
    if (!is_plain) {
        decline();
    }
    return (long)allocate(call->args[1]);
}

long model_unmapping(uintptr_t start, size_t length) {
    struct memory *memory = &STATE->memory;
    if (start % PAGE_BYTES || !length || length > MOST_CASE_BYTES ||
        memory->hidden_count == MOST_HIDDEN_RANGES) {
        decline();
    }
    struct range pages = {start, start + page_up(length)};
    hide_pages(pages);
    memory->hidden[memory->hidden_count++] = pages;
    return 0;
}

bool has_unmapped(void) { return STATE->memory.hidden_count > HEAP_RANGE + 1; }

// A mapping that grows always moves, as it may in a real process.
long model_remapping(const struct call *call) {
    uintptr_t start = call->args[0];
    size_t had = page_up(call->args[1]);
    size_t wanted = page_up(call->args[2]);
    if (call->args[3] != MREMAP_MAYMOVE || !had || !wanted) {
        decline();
    }
    if (wanted > had) {
        uintptr_t moved = allocate(wanted);
        copy_bytes((void *)moved, (const void *)start, had);
        model_unmapping(start, had);
        return (long)moved;
    }
    if (wanted < had) {
        model_unmapping(start + wanted, had - wanted);
    }
    return (long)start;
}
