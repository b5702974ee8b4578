// Makes a reopened standard stream behave as a judge's named file would, on the same descriptor.
//
// The usual single `freopen` of each stream does nothing, and makes no system call. The others
// are raw calls, because a global of the program's may well be named `open` or `dup`.

#define _GNU_SOURCE

#include "reopen.h"
#include "paths.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static void point_at_nothing(int fd) {
    long nothing = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR);
    syscall(SYS_dup3, nothing, fd, 0);
    syscall(SYS_close, nothing);
}

static void reopen_input(const char *mode) {
    static bool was_reopened;
    bool is_readable = mode[0] == 'r' || (mode[0] == 'a' && strchr(mode, '+'));
    if (!is_readable) {
        point_at_nothing(STDIN_FILENO);
    }
    if (was_reopened || !is_readable) {
        rewind(stdin);
    }
    was_reopened = true;
}

static bool is_named_like_an_answer(const char *path) {
    const char *name = file_name(path);
    return !starts_with(path, "/dev/") && (strcasestr(name, "out") || strcasestr(name, "ans"));
}

// Of several files, the answer is the one that is named like it, or else all of them.
static void reopen_output(const char *path, const char *mode) {
    static bool was_reopened;
    static bool has_named_answer;
    static long answer_fd = -1;
    // No output file exists yet, so it cannot be opened for reading.
    bool fails = mode[0] == 'r';
    bool is_answer = is_named_like_an_answer(path);
    if (fails || (has_named_answer && !is_answer)) {
        fflush(stdout);
        answer_fd = answer_fd < 0 ? syscall(SYS_dup, STDOUT_FILENO) : answer_fd;
        point_at_nothing(STDOUT_FILENO);
    } else if (was_reopened && is_answer) {
        fflush(stdout);
        syscall(SYS_dup3, answer_fd, STDOUT_FILENO, 0);
        if (mode[0] == 'w' || !has_named_answer) {
            syscall(SYS_ftruncate, STDOUT_FILENO, 0);
            rewind(stdout);
        }
    }
    was_reopened = true;
    has_named_answer |= is_answer;
}

void reopen_standard(const char *path, const char *mode, FILE *stream) {
    if (path && stream == stdin) {
        reopen_input(mode);
    } else if (path && stream == stdout) {
        reopen_output(path, mode);
    }
}
