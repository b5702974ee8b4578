// Preloaded into every run, so that a program written for named files works on standard streams.
//
// - Reopening a standard stream keeps its descriptor: see reopen.c.
// - A data file that does not exist reads as standard input.
// - A file that is written goes to the scratch folder, whatever folder its name asks for.
// - Console commands of Windows, such as "pause", do nothing.

#define _GNU_SOURCE
#undef _FILE_OFFSET_BITS

#include "paths.h"
#include "reopen.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Looks the C library's own version up at each call, which is rare.
#define ORIGINAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static const char *const STANDARD_INPUT = "/dev/stdin";
static const char *const DATA_SUFFIXES[] = {".in", ".inp", ".txt"};
static const char *const CONSOLE_COMMANDS[] = {"pause", "cls",  "clear", "color",
                                               "title", "chcp", "mode"};

// The program's children are other programs, which know nothing of the scratch folder.
__attribute__((constructor)) static void stop_preloading(void) { unsetenv("LD_PRELOAD"); }

// A raw call, because a global of the program's may well be named `access`.
static bool exists(const char *path) {
    int saved = errno;
    bool found = syscall(SYS_faccessat, AT_FDCWD, path, F_OK) == 0;
    errno = saved;
    return found;
}

static bool has_data_suffix(const char *path) {
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < COUNT(DATA_SUFFIXES); i++) {
        if (strcasecmp(suffix, DATA_SUFFIXES[i]) == 0) {
            return true;
        }
    }
    return false;
}

static const char *redirect(const char *path, bool writes) {
    if (!path || starts_with(path, "/dev/") || starts_with(path, "/proc/")) {
        return path;
    }
    const char *name = file_name(path);
    if (writes) {
        return name;
    }
    // Runtimes probe for files of their own, by absolute paths or hidden names.
    bool is_data = has_data_suffix(name) || (path[0] != '/' && name[0] != '.' && name[0] != '\0');
    if (!is_data) {
        return path;
    }
    if (exists(name)) {
        return name;
    }
    return STANDARD_INPUT;
}

static const char *redirect_stream(const char *path, const char *mode) {
    return redirect(path, mode[0] != 'r');
}

static bool is_standard(const FILE *stream) {
    return stream == stdin || stream == stdout || stream == stderr;
}

EXPORTED FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (is_standard(stream)) {
        reopen_standard(path, mode, stream);
        return stream;
    }
    return ORIGINAL(freopen)(redirect_stream(path, mode), mode, stream);
}

EXPORTED FILE *fopen(const char *path, const char *mode) {
    return ORIGINAL(fopen)(redirect_stream(path, mode), mode);
}

EXPORTED int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (!(flags & O_DIRECTORY)) {
        path = redirect(path, (flags & O_ACCMODE) != O_RDONLY);
    }
    return openat(AT_FDCWD, path, flags | O_LARGEFILE, mode);
}

#ifdef __GLIBC__
EXPORTED __typeof__(freopen) freopen64 __attribute__((alias("freopen")));
EXPORTED __typeof__(fopen) fopen64 __attribute__((alias("fopen")));
EXPORTED __typeof__(open) open64 __attribute__((alias("open")));
#endif

EXPORTED int system(const char *command) {
    for (size_t i = 0; command && i < COUNT(CONSOLE_COMMANDS); i++) {
        size_t length = strlen(CONSOLE_COMMANDS[i]);
        if (strncasecmp(command, CONSOLE_COMMANDS[i], length) == 0 &&
            strchr(" >", command[length])) {
            return 0;
        }
    }
    return ORIGINAL(system)(command);
}
