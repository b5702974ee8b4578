// Copying and zeroing without the C library.

#include "raw.h"

#ifdef __x86_64__

void copy_bytes(void *to, const void *from, size_t length) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(length) : : "memory");
}

void zero_bytes(void *to, size_t length) {
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(length) : "a"(0) : "memory");
}

// The compiler may turn an assignment into one of these calls. They stay private to the shim.
void *memcpy(void *to, const void *from, size_t length) {
    copy_bytes(to, from, length);
    return to;
}

void *memset(void *to, int value, size_t length) {
    void *next = to;
    __asm__ volatile("rep stosb" : "+D"(next), "+c"(length) : "a"(value) : "memory");
    return to;
}

#else

void copy_bytes(void *to, const void *from, size_t length) { __builtin_memcpy(to, from, length); }

void zero_bytes(void *to, size_t length) { __builtin_memset(to, 0, length); }

#endif
