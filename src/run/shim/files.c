// Preloaded into every run, so that a program written for named files works on standard streams.
//
// - Reopening a standard stream keeps its descriptor: see reopen.c.
// - A data file that does not exist reads as standard input, if the judge could have it.
// - A file that is written goes to the scratch folder, whatever folder its name asks for.
// - Console commands of Windows, such as "pause", do nothing.

#define _GNU_SOURCE
#undef _FILE_OFFSET_BITS

#include "events.h"
#include "paths.h"
#include "reopen.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char *const STANDARD_INPUT = "/dev/stdin";
static const char *const DATA_SUFFIXES[] = {".in", ".inp", ".txt"};
static const char *const CONSOLE_COMMANDS[] = {"pause", "cls",  "clear", "color",
                                               "title", "chcp", "mode"};

// The scratch folder, which the program may leave. NULL where its language redirects files itself.
static const char *scratch_folder;
// The judge's input file: "*" for any with a relative path, and NULL for any at all.
static const char *input_file;

__attribute__((constructor)) static void read_settings(void) {
    scratch_folder = getenv("GRIDFUZZ_OWN_FILES") ? NULL : getenv("TMPDIR");
    input_file = getenv("GRIDFUZZ_INPUT_FILE");
    // The program's children are other programs, which know nothing of the scratch folder.
    unsetenv("LD_PRELOAD");
}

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

static bool could_be_the_input(const char *path) {
    return !input_file || (strcmp(input_file, "*") == 0 && !is_absolute(path));
}

// The path as the program would have written it, had it not asked where it is.
static const char *relative_to_scratch(const char *path) {
    size_t length = strlen(scratch_folder);
    return starts_with(path, scratch_folder) && path[length] == '/' ? path + length + 1 : path;
}

// `inside` has room for the result.
static const char *redirect(const char *given, bool writes, char inside[PATH_MAX]) {
    if (!given || !scratch_folder || is_special(given)) {
        return given;
    }
    const char *path = relative_to_scratch(given);
    const char *name = file_name(path);
    // Runtimes probe for files of their own, by absolute paths or hidden names.
    bool is_data = has_data_suffix(name) || (path[0] != '/' && name[0] != '.' && name[0] != '\0');
    if ((!writes && !is_data) || strlen(scratch_folder) + strlen(name) + 2 > PATH_MAX) {
        return given;
    }
    stpcpy(stpcpy(stpcpy(inside, scratch_folder), "/"), name);
    if (writes) {
        report_event("written", path);
    } else if (input_file && strcmp(name, input_file) == 0) {
        report_event("input", path);
    } else if (exists(inside)) {
        return inside;
    } else if (could_be_the_input(path)) {
        report_event("input", path);
        return STANDARD_INPUT;
    } else {
        report_event("absent", path);
    }
    return inside;
}

static FILE *watched_stream(FILE *stream, const char *path) {
    if (!stream && path) {
        report_if_denied("denied", path);
    }
    return stream;
}

static bool is_standard(const FILE *stream) {
    return stream == stdin || stream == stdout || stream == stderr;
}

EXPORTED FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (!scratch_folder || !is_standard(stream)) {
        char inside[PATH_MAX];
        const char *actual = redirect(path, mode[0] != 'r', inside);
        return watched_stream(ORIGINAL(freopen)(actual, mode, stream), path);
    }
    if (path && !is_special(path) && stream != stderr) {
        report_event(stream == stdin ? "input" : "output", relative_to_scratch(path));
    }
    reopen_standard(path, mode, stream);
    return stream;
}

EXPORTED FILE *fopen(const char *path, const char *mode) {
    char inside[PATH_MAX];
    return watched_stream(ORIGINAL(fopen)(redirect(path, mode[0] != 'r', inside), mode), path);
}

static bool takes_mode(int flags) { return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE; }

static int open_watched(int folder, const char *actual, const char *given, int flags, mode_t mode) {
    int fd = (int)syscall(SYS_openat, folder, actual, flags | O_LARGEFILE, mode);
    if (fd < 0 && given) {
        report_if_denied("denied", given);
    }
    return fd;
}

EXPORTED int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = takes_mode(flags) ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    char inside[PATH_MAX];
    bool writes = (flags & O_ACCMODE) != O_RDONLY;
    const char *actual = flags & O_DIRECTORY ? path : redirect(path, writes, inside);
    return open_watched(AT_FDCWD, actual, path, flags, mode);
}

// No solution opens the judge's files this way, so it is only watched.
EXPORTED int openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = takes_mode(flags) ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return open_watched(folder, path, path, flags, mode);
}

#ifdef __GLIBC__
EXPORTED __typeof__(freopen) freopen64 __attribute__((alias("freopen")));
EXPORTED __typeof__(fopen) fopen64 __attribute__((alias("fopen")));
EXPORTED __typeof__(open) open64 __attribute__((alias("open")));
EXPORTED __typeof__(openat) openat64 __attribute__((alias("openat")));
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
