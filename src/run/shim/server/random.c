// Keeps `getrandom` a plain system call, which the snapshot engine models.
//
// Since 2.41 glibc takes it from the vDSO, and first blocks signals and maps a special kind of
// page. That would decline every case of a Rust program with a `HashMap`.

#define _GNU_SOURCE

#include "raw.h"

#include <unistd.h>

// The call is the C library's, because one made from the shim would not be trapped.
EXPORTED ssize_t getrandom(void *to, size_t length, unsigned flags) {
    return syscall(SYS_getrandom, to, length, flags);
}
