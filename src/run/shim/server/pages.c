// Keeps a copy of each page that the program writes, and puts the copies back after a case.
//
// A fault costs about as much as a hundred copies, so a written page stays writable, and is put
// back after every case. Now and then all are protected again, to shed those no longer in use.

#define _GNU_SOURCE

#include "snapshot.h"

#include <sys/mman.h>

enum {
    // After this many pages in a row, the program is taken to be filling an array or its stack.
    STREAK_BYTES = 16 * PAGE_BYTES,
    MOST_SPAN_BYTES = 256 * PAGE_BYTES,
    LARGE_SET_BYTES = 512 * PAGE_BYTES,
    CASES_WITH_A_LARGE_SET = 64,
    CASES_WITH_A_SMALL_SET = 4096,
};

static size_t length_of(struct region region) { return region.end - region.start; }

static const struct region *region_of(uintptr_t address) {
    const struct memory *memory = &STATE->memory;
    for (size_t i = 0; i < memory->region_count; i++) {
        if (address >= memory->regions[i].start && address < memory->regions[i].end) {
            return &memory->regions[i];
        }
    }
    return NULL;
}

static bool overlap(struct range one, struct range other) {
    return MOST(one.start, other.start) < LEAST(one.end, other.end);
}

bool is_hidden(struct range pages) {
    const struct memory *memory = &STATE->memory;
    for (size_t i = 0; i < memory->hidden_count; i++) {
        if (overlap(pages, memory->hidden[i])) {
            return true;
        }
    }
    for (size_t i = 0; i < FRONTIER_COUNT; i++) {
        const struct frontier *frontier = &memory->frontiers[i];
        if (overlap(pages, (struct range){frontier->now, frontier->first + MOST_CASE_BYTES})) {
            return true;
        }
    }
    return false;
}

// One page, or more in the direction of a streak.
static struct region choose_pages(const struct region *region, uintptr_t page) {
    struct memory *memory = &STATE->memory;
    struct region pages = {page, page + PAGE_BYTES, region->protection};
    struct region last = memory->span_count ? memory->spans[memory->span_count - 1].pages : *region;
    bool rises = last.end == pages.start;
    bool falls = last.start == pages.end;
    memory->streak_bytes = rises || falls ? memory->streak_bytes + length_of(last) : 0;
    if (memory->streak_bytes >= STREAK_BYTES) {
        size_t ahead = LEAST(memory->streak_bytes / 2, MOST_SPAN_BYTES) & -PAGE_BYTES;
        pages.end += rises ? LEAST(ahead, region->end - pages.end) : 0;
        pages.start -= falls ? LEAST(ahead, pages.start - region->start) : 0;
    }
    if (is_hidden((struct range){pages.start, pages.end})) {
        return (struct region){page, page + PAGE_BYTES, region->protection};
    }
    return pages;
}

static bool is_all_zero(struct region pages) {
    for (const uint64_t *word = (void *)pages.start; word < (uint64_t *)pages.end; word++) {
        if (*word) {
            return false;
        }
    }
    return true;
}

static void set_protection(uintptr_t start, size_t length, int protection) {
    // Memory can no longer be trusted. gridfuzz sends the case to a slower engine.
    if (RAW(mprotect, start, length, protection) < 0) {
        raw_exit(1);
    }
}

static const uint8_t *keep_copy(struct region pages) {
    uintptr_t copy = COPIES_ADDRESS + STATE->memory.writable_bytes;
    set_protection(copy, length_of(pages), PROT_READ | PROT_WRITE);
    copy_bytes((void *)copy, (const void *)pages.start, length_of(pages));
    set_protection(copy, length_of(pages), PROT_READ);
    return (const uint8_t *)copy;
}

bool open_page(uintptr_t address) {
    struct memory *memory = &STATE->memory;
    const struct region *region = region_of(address);
    if (!region) {
        return false;
    }
    struct region pages = choose_pages(region, address & -PAGE_BYTES);
    // A case can have used no more memory than is writable, so this keeps it within its limit.
    size_t allowed = (size_t)STATE->batch.request->memory_kilobytes * KILOBYTE;
    if (memory->writable_bytes + length_of(pages) > LEAST(allowed, MOST_CASE_BYTES) ||
        memory->span_count == MOST_SPANS) {
        memory->cases_since_protecting = CASES_WITH_A_SMALL_SET;
        decline();
    }
    const uint8_t *copy = is_all_zero(pages) ? NULL : keep_copy(pages);
    memory->spans[memory->span_count++] = (struct span){pages, copy};
    memory->writable_bytes += length_of(pages);
    set_protection(pages.start, length_of(pages), pages.protection);
    return true;
}

static void protect_range(struct range pages, int protection) {
    if (pages.start < pages.end) {
        set_protection(pages.start, pages.end - pages.start, protection);
    }
}

void hide_pages(struct range pages) {
    for (uintptr_t next = pages.start; next < pages.end;) {
        const struct region *region = region_of(next);
        if (!region || region->protection != (PROT_READ | PROT_WRITE)) {
            decline();
        }
        next = region->end;
    }
    protect_range(pages, PROT_NONE);
}

// The end of the spans that follow each other from `start` upwards, as when a block was filled.
static uintptr_t end_of_open_pages(uintptr_t start) {
    for (size_t i = 0; i < STATE->memory.span_count; i++) {
        struct region span = STATE->memory.spans[i].pages;
        start = span.start <= start && start < span.end ? span.end : start;
    }
    return start;
}

void show_pages(struct range pages) {
    if (pages.start >= pages.end) {
        return;
    }
    // Spans in a row are opened together, because each call costs microseconds.
    struct range row = {pages.start, LEAST(end_of_open_pages(pages.start), pages.end)};
    pages.start = row.end;
    protect_range(pages, PROT_READ);
    for (size_t i = 0; i < STATE->memory.span_count; i++) {
        struct region span = STATE->memory.spans[i].pages;
        struct range shared = {MOST(span.start, pages.start), LEAST(span.end, pages.end)};
        if (shared.start >= shared.end) {
            continue;
        }
        if (shared.start != row.end) {
            protect_range(row, PROT_READ | PROT_WRITE);
            row.start = shared.start;
        }
        row.end = shared.end;
    }
    protect_range(row, PROT_READ | PROT_WRITE);
}

// A page that is zero already is left protected.
static void clear_pages(struct range pages) {
    for (uintptr_t page = pages.start; page < pages.end; page += PAGE_BYTES) {
        if (!is_all_zero((struct region){page, page + PAGE_BYTES, PROT_READ})) {
            zero_bytes((void *)page, PAGE_BYTES);
        }
    }
}

void move_frontier(struct frontier *frontier, uintptr_t to) {
    uintptr_t from = frontier->now;
    hide_pages((struct range){to, from});
    show_pages((struct range){from, to});
    frontier->now = to;
    clear_pages((struct range){from, LEAST(to, frontier->highest)});
    frontier->highest = MOST(to, frontier->highest);
}

// The part of a span that this case could reach. An earlier one may have opened more.
static struct region reached_part(struct region pages) {
    for (size_t i = 0; i < FRONTIER_COUNT; i++) {
        const struct frontier *frontier = &STATE->memory.frontiers[i];
        if (pages.start - frontier->first < MOST_CASE_BYTES) {
            pages.end = MOST(pages.start, LEAST(pages.end, frontier->highest));
        }
    }
    return pages;
}

static void protect_again(struct memory *memory) {
    for (size_t i = 0; i < memory->span_count; i++) {
        struct region pages = reached_part(memory->spans[i].pages);
        protect_range((struct range){pages.start, pages.end}, pages.protection & ~PROT_WRITE);
    }
    memory->span_count = 0;
    memory->writable_bytes = 0;
    memory->cases_since_protecting = 0;
}

void restore_pages(void) {
    struct memory *memory = &STATE->memory;
    while (memory->hidden_count) {
        show_pages(memory->hidden[--memory->hidden_count]);
    }
    for (size_t i = 0; i < FRONTIER_COUNT; i++) {
        show_pages((struct range){memory->frontiers[i].now, memory->frontiers[i].highest});
    }
    // A streak may run over pages that were already written. Their oldest copy must come last.
    for (size_t i = memory->span_count; i-- > 0;) {
        const struct span *span = &memory->spans[i];
        struct region pages = reached_part(span->pages);
        if (span->copy) {
            copy_bytes((void *)pages.start, span->copy, length_of(pages));
        } else if (length_of(pages)) {
            zero_bytes((void *)pages.start, length_of(pages));
        }
    }
    bool is_large = memory->writable_bytes > LARGE_SET_BYTES;
    unsigned period = is_large ? CASES_WITH_A_LARGE_SET : CASES_WITH_A_SMALL_SET;
    if (++memory->cases_since_protecting >= period) {
        protect_again(memory);
    }
    for (size_t i = 0; i < FRONTIER_COUNT; i++) {
        struct frontier *frontier = &memory->frontiers[i];
        protect_range((struct range){frontier->first, frontier->highest}, PROT_NONE);
        frontier->now = frontier->highest = frontier->first;
    }
}
