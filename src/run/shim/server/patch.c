// Rewrites the C library's busiest system calls into jumps, because a signal costs microseconds.
//
// This only saves time: a site that is left alone still traps. The library follows a call with a
// comparison, and the two together leave room for a jump:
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

#define _GNU_SOURCE

#include "snapshot.h"

#include <sys/mman.h>

enum {
    STUB_BYTES = 32,
    MOST_STUBS = PAGE_BYTES / STUB_BYTES,
    JUMP_OPCODE = 0xE9,
    JUMP_BYTES = 5,
    NO_OPERATION = 0x90,
    LONGEST_COMPARISON = 6,
    // Leaves a margin below the 2 GB that a jump can span.
    REACH_BYTES = 1 << 30,
};

static const uint8_t CLEAR_RCX[] = {0x31, 0xC9};
// jrcxz +2; jmp +12; lea 5(%rip), %rcx
static const uint8_t STUB_HEAD[] = {0xE3, 0x02, 0xEB, 0x0C, 0x48, 0x8D, 0x0D, 0x05, 0, 0, 0};

static const struct comparison {
    size_t length;
    uint8_t bytes[LONGEST_COMPARISON];
} COMPARISONS[] = {
    {6, {0x48, 0x3D, 0x00, 0xF0, 0xFF, 0xFF}}, // cmp $-4096, %rax
    {6, {0x48, 0x3D, 0x01, 0xF0, 0xFF, 0xFF}}, // cmp $-4095, %rax
    {5, {0x3D, 0x00, 0xF0, 0xFF, 0xFF}},       // cmp $-4096, %eax
};

static const struct comparison *comparison_at(const uint8_t *code) {
    for (size_t i = 0; i < COUNT(COMPARISONS); i++) {
        size_t same = 0;
        while (same < COMPARISONS[i].length && code[same] == COMPARISONS[i].bytes[same]) {
            same++;
        }
        if (same == COMPARISONS[i].length) {
            return &COMPARISONS[i];
        }
    }
    return NULL;
}

static bool is_near_the_shim(const uint8_t *code) {
    intptr_t distance = (intptr_t)code - (intptr_t)enter_from_stub;
    return distance > -REACH_BYTES && distance < REACH_BYTES;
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

static uint8_t *put_jump(uint8_t *code, uintptr_t target) {
    int32_t distance = (int32_t)(target - (uintptr_t)code - JUMP_BYTES);
    *code = JUMP_OPCODE;
    return put(code + 1, &distance, sizeof distance);
}

void reserve_stubs(void) {
    long page = RAW(mmap, 0, PAGE_BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    STATE->stubs = page > 0 && is_near_the_shim((uint8_t *)page) ? (uint8_t *)page : NULL;
}

bool patch_call_site(uint8_t *site) {
    const struct comparison *comparison = comparison_at(site + SYSCALL_INSTRUCTION_BYTES);
    if (!comparison || !STATE->stubs || STATE->stub_count == MOST_STUBS ||
        !is_near_the_shim(site)) {
        return false;
    }
    size_t length = SYSCALL_INSTRUCTION_BYTES + comparison->length;
    uint8_t *stub = STATE->stubs + STUB_BYTES * STATE->stub_count++;
    if (!set_writable(stub, STUB_BYTES, true) || !set_writable(site, length, true)) {
        return false;
    }
    uint8_t *next = put_jump(put(stub, STUB_HEAD, sizeof STUB_HEAD), (uintptr_t)enter_from_stub);
    put_jump(put(next, comparison->bytes, comparison->length), (uintptr_t)site + length);

    site[length - 1] = NO_OPERATION;
    put_jump(put(site, CLEAR_RCX, sizeof CLEAR_RCX), (uintptr_t)stub);
    set_writable(stub, STUB_BYTES, false);
    set_writable(site, length, false);
    return true;
}
