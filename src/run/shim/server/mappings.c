// Models the calls that get memory and give it back.
//
// Memory that is given back is hidden until the case ends. A real process may crash on it, or may
// find a later mapping there, so a case that touches it is declined. So is one that touches memory
// that it has not been given yet.

#define _GNU_SOURCE

#include "snapshot.h"

#include <sys/mman.h>

static uintptr_t page_up(uintptr_t bytes) { return (bytes + PAGE_BYTES - 1) & -PAGE_BYTES; }

long model_break(uintptr_t wanted) {
    if (!wanted) {
        return (long)STATE->process.program_break;
    }
    if (wanted > STATE->memory.first_break + MOST_CASE_BYTES) {
        decline();
    }
    move_frontier(&STATE->memory.frontiers[HEAP], page_up(wanted));
    STATE->process.program_break = wanted;
    return (long)wanted;
}

// No address is handed out twice in a case, so every mapping starts as zeros.
static uintptr_t allocate(size_t length) {
    struct frontier *arena = &STATE->memory.frontiers[ARENA];
    uintptr_t start = arena->now;
    if (!length || length > MOST_CASE_BYTES - (start - arena->first)) {
        decline();
    }
    move_frontier(arena, start + page_up(length));
    return start;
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

bool has_unmapped(void) { return STATE->memory.hidden_count > 0; }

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
