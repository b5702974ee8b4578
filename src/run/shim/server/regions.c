// Finds all memory that the program can write, adds room to grow, and write-protects it.

#define _GNU_SOURCE

#include "snapshot.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { HEXADECIMAL = 16, DECIMAL = 10 };

// The four letters after a mapping's addresses, as in "rw-p".
enum { LETTER_WRITE = 1, LETTER_EXECUTE = 2, LETTER_SHARING = 3 };

static void add_region(uintptr_t start, uintptr_t end, int protection) {
    struct memory *memory = &STATE->memory;
    if (memory->region_count == MOST_REGIONS) {
        give_up("too-many-mappings");
    }
    memory->regions[memory->region_count++] = (struct region){start, end, protection};
}

// Adds zeros that the program may come to write.
static void reserve(uintptr_t address, size_t length, int protection) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    long start = RAW(mmap, address, length, protection, flags, -1, 0);
    if (start < 0) {
        give_up("no-space-to-grow");
    }
    add_region(start, start + length, PROT_READ | PROT_WRITE);
}

// Reads a number and the character after it.
static uintptr_t take_address(const char **text) {
    uintptr_t address = 0;
    for (char digit = *(*text)++; digit != '-' && digit != ' '; digit = *(*text)++) {
        address = address * HEXADECIMAL + (digit <= '9' ? digit - '0' : digit - 'a' + DECIMAL);
    }
    return address;
}

static void add_mapping(const char *line) {
    uintptr_t start = take_address(&line);
    uintptr_t end = take_address(&line);
    if (line[LETTER_WRITE] != 'w' || (start >= STACK_ADDRESS && start < END_ADDRESS)) {
        return;
    }
    if (line[LETTER_SHARING] != 'p') {
        give_up("has-shared-memory");
    }
    add_region(start, end, PROT_READ | PROT_WRITE | (line[LETTER_EXECUTE] == 'x' ? PROT_EXEC : 0));
}

static void add_existing_mappings(void) {
    // No case has run yet, so the output buffer is free.
    char *text = (char *)STATE->streams[OUTPUT];
    long fd = RAW(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    long length = 0;
    long more = 0;
    while ((more = RAW(read, fd, text + length, MOST_OUTPUT_BYTES - length)) > 0) {
        length += more;
    }
    RAW(close, fd);
    if (more < 0 || length == MOST_OUTPUT_BYTES) {
        give_up("mappings-unreadable");
    }
    for (long i = 0; i < length; i++) {
        if (i == 0 || text[i - 1] == '\n') {
            add_mapping(text + i);
        }
    }
}

// The stack is the highest mapping. If it grew by itself, the new pages would escape us.
static void extend_stack(void) {
    struct region stack = STATE->memory.regions[STATE->memory.region_count - 1];
    struct rlimit limit = {0};
    RAW(getrlimit, RLIMIT_STACK, &limit);
    uintptr_t lowest = stack.end - (LEAST(limit.rlim_cur, MOST_CASE_BYTES) & -PAGE_BYTES);
    if (lowest < stack.start) {
        reserve(lowest, stack.start - lowest, PROT_READ);
    }
}

static void add_frontier(int which, uintptr_t start) {
    reserve(start, MOST_CASE_BYTES, PROT_NONE);
    STATE->memory.frontiers[which] = (struct frontier){start, start, start};
}

void protect_all_regions(void) {
    struct memory *memory = &STATE->memory;
    add_existing_mappings();
    extend_stack();
    memory->first_break = RAW(brk, 0);
    for (size_t i = 0; i < memory->region_count; i++) {
        struct region region = memory->regions[i];
        int protection = region.protection & ~PROT_WRITE;
        if (RAW(mprotect, region.start, region.end - region.start, protection) < 0) {
            give_up("memory-unprotected");
        }
    }
    add_frontier(HEAP, (memory->first_break + PAGE_BYTES - 1) & -PAGE_BYTES);
    add_frontier(ARENA, ARENA_ADDRESS);
}
