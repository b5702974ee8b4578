// Rewrites a program's busiest system calls into jumps, because a signal costs microseconds.
//
// This only saves time: a site that is left alone still traps. glibc and Free Pascal follow a call
// with a comparison, and the two together leave room for a jump:
//
//     site:  syscall             ->   xor %ecx, %ecx
//            cmp $-4096, %rax         jmp stub
//
//     stub:  jrcxz call               A real call leaves %rcx non-zero. So code that jumps to the
//            jmp compare              comparison after a call of its own still only compares.
//     call:  lea compare(%rip), %rcx
//            jmp enter_from_stub
//  compare:  cmp $-4096, %rax
//            jmp site + length
//
// Since glibc 2.41, `read` and `write` share a site with no comparison. It loads the call's number
// from the stack, and the jump takes the place of that load:
//
//     start: mov 16(%rsp), %rax  ->   jmp stub
//     site:  syscall
//
//     stub:  mov 16(%rsp), %rax
//            lea site + 2(%rip), %rcx
//            jmp enter_from_stub
//
// A jump spans 2 GB. So one page of stubs lies among the libraries, and one below an executable
// with fixed addresses. Each starts with a long jump, through which its stubs reach the shim.

#define _GNU_SOURCE

#include "snapshot.h"

#include <sys/mman.h>

enum {
    STUB_BYTES = 32,
    MOST_STUBS = PAGE_BYTES / STUB_BYTES,
    JUMP_OPCODE = 0xE9,
    NO_OPERATION = 0x90,
    LONGEST_INSTRUCTION = 6,
    // Leaves a margin below the 2 GB that a jump can span.
    REACH_BYTES = 1 << 30,
    // Linkers put such an executable at 2 MB or 4 MB.
    LOW_STUBS_ADDRESS = 1 << 20,
};

static const uint8_t CLEAR_RCX[] = {0x31, 0xC9};
// jrcxz +2; jmp +12; lea 5(%rip), %rcx
static const uint8_t STUB_HEAD[] = {0xE3, 0x02, 0xEB, 0x0C, 0x48, 0x8D, 0x0D, 0x05, 0, 0, 0};
static const uint8_t LOAD_ADDRESS_IN_RCX[] = {0x48, 0x8D, 0x0D};
// jmp *0(%rip), which takes its target from the bytes after it
static const uint8_t LONG_JUMP[] = {0xFF, 0x25, 0, 0, 0, 0};

struct instruction {
    size_t length;
    uint8_t bytes[LONGEST_INSTRUCTION];
};

static const struct instruction COMPARISONS[] = {
    {6, {0x48, 0x3D, 0x00, 0xF0, 0xFF, 0xFF}}, // cmp $-4096, %rax
    {6, {0x48, 0x3D, 0x01, 0xF0, 0xFF, 0xFF}}, // cmp $-4095, %rax
    {5, {0x3D, 0x00, 0xF0, 0xFF, 0xFF}},       // cmp $-4096, %eax
};

static const struct instruction LOADS[] = {
    {5, {0x48, 0x8B, 0x44, 0x24, 0x10}}, // mov 16(%rsp), %rax
    {4, {0x48, 0x8B, 0x45, 0x10}},       // mov 16(%rbp), %rax, in a build with frame pointers
};

static bool is_at(const uint8_t *code, const struct instruction *instruction) {
    size_t same = 0;
    while (same < instruction->length && code[same] == instruction->bytes[same]) {
        same++;
    }
    return same == instruction->length;
}

static struct stubs *stubs_near(const uint8_t *code) {
    for (size_t i = 0; i < COUNT(STATE->stubs); i++) {
        struct stubs *stubs = &STATE->stubs[i];
        intptr_t distance = (intptr_t)code - (intptr_t)stubs->page;
        if (stubs->page && distance > -REACH_BYTES && distance < REACH_BYTES) {
            return stubs;
        }
    }
    return NULL;
}

static bool set_writable(const uint8_t *code, size_t length, bool writable) {
    uintptr_t page = (uintptr_t)code & -PAGE_BYTES;
    int protection = PROT_READ | PROT_EXEC | (writable ? PROT_WRITE : 0);
    return RAW(mprotect, page, (uintptr_t)code + length - page, protection) == 0;
}

static uint8_t *put(uint8_t *code, const void *bytes, size_t length) {
    copy_bytes(code, bytes, length);
    return code + length;
}

// Ends an instruction whose operand is relative to that end.
static uint8_t *put_distance(uint8_t *code, uintptr_t target) {
    int32_t distance = (int32_t)(target - (uintptr_t)code - sizeof distance);
    return put(code, &distance, sizeof distance);
}

static uint8_t *put_jump(uint8_t *code, uintptr_t target) {
    *code = JUMP_OPCODE;
    return put_distance(code + 1, target);
}

static uint8_t *put_jump_to_shim(uint8_t *code) {
    return put_jump(code, (uintptr_t)code & -PAGE_BYTES);
}

static struct stubs map_stubs(uintptr_t hint) {
    long page =
        RAW(mmap, hint, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page < 0) {
        return (struct stubs){0};
    }
    uintptr_t target = (uintptr_t)enter_from_stub;
    put(put((uint8_t *)page, LONG_JUMP, sizeof LONG_JUMP), &target, sizeof target);
    // Until the page is needed, a stray access crashes as it would in a real process.
    RAW(mprotect, page, PAGE_BYTES, PROT_NONE);
    return (struct stubs){(uint8_t *)page, 1};
}

void reserve_stubs(void) {
    STATE->stubs[0] = map_stubs(0);
    STATE->stubs[1] = map_stubs(LOW_STUBS_ADDRESS);
}

// Makes the code and a new stub writable, and returns the stub.
static uint8_t *begin_patch(const uint8_t *code, size_t length) {
    struct stubs *stubs = stubs_near(code);
    if (stubs->count == MOST_STUBS) {
        return NULL;
    }
    uint8_t *stub = stubs->page + STUB_BYTES * stubs->count++;
    return set_writable(stub, STUB_BYTES, true) && set_writable(code, length, true) ? stub : NULL;
}

// `next` is the first byte of the code that is still unwritten.
static uint8_t *end_patch(const uint8_t *stub, uint8_t *code, size_t length, uint8_t *next) {
    while (next < code + length) {
        *next++ = NO_OPERATION;
    }
    set_writable(stub, STUB_BYTES, false);
    set_writable(code, length, false);
    return code;
}

static uint8_t *patch_with_comparison(uint8_t *site, const struct instruction *comparison) {
    size_t length = SYSCALL_INSTRUCTION_BYTES + comparison->length;
    uint8_t *stub = begin_patch(site, length);
    if (!stub) {
        return NULL;
    }
    uint8_t *next = put_jump_to_shim(put(stub, STUB_HEAD, sizeof STUB_HEAD));
    put_jump(put(next, comparison->bytes, comparison->length), (uintptr_t)site + length);
    next = put_jump(put(site, CLEAR_RCX, sizeof CLEAR_RCX), (uintptr_t)stub);
    return end_patch(stub, site, length, next);
}

static uint8_t *patch_with_load(uint8_t *start, const struct instruction *load) {
    size_t length = load->length + SYSCALL_INSTRUCTION_BYTES;
    uint8_t *stub = begin_patch(start, length);
    if (!stub) {
        return NULL;
    }
    uint8_t *next = put(stub, load->bytes, load->length);
    next = put(next, LOAD_ADDRESS_IN_RCX, sizeof LOAD_ADDRESS_IN_RCX);
    put_jump_to_shim(put_distance(next, (uintptr_t)start + length));
    return end_patch(stub, start, length, put_jump(start, (uintptr_t)stub));
}

uint8_t *patch_call_site(uint8_t *site) {
    if (!stubs_near(site)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT(COMPARISONS); i++) {
        if (is_at(site + SYSCALL_INSTRUCTION_BYTES, &COMPARISONS[i])) {
            return patch_with_comparison(site, &COMPARISONS[i]);
        }
    }
    for (size_t i = 0; i < COUNT(LOADS); i++) {
        if (is_at(site - LOADS[i].length, &LOADS[i])) {
            return patch_with_load(site - LOADS[i].length, &LOADS[i]);
        }
    }
    return NULL;
}
