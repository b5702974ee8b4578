// Writes events to the report stream, and watches the calls that the sandbox may deny.
//
// The kernel does the denying. This only lets a finding say so where the program keeps quiet.

#define _GNU_SOURCE

#include "events.h"
#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { EVENT_FD = 60, MOST_EVENTS = 16, MOST_EVENT_BYTES = 256 };

static size_t append(char *line, size_t length, const char *text) {
    for (; *text && length < MOST_EVENT_BYTES - 1; text++) {
        line[length++] = (char)(*text == '\n' ? ' ' : *text);
    }
    return length;
}

void report_event(const char *event, const char *path) {
    static int count;
    if (count == MOST_EVENTS) {
        return;
    }
    count++;
    char line[MOST_EVENT_BYTES];
    size_t length = append(line, append(line, 0, "file\t"), event);
    length = append(line, append(line, length, "\t"), path);
    line[length++] = '\n';
    int saved = errno;
    // A raw call, because a global of the program's may well be named `write`.
    syscall(SYS_write, EVENT_FD, line, length);
    errno = saved;
}

void report_if_denied(const char *event, const char *path) {
    // Runtimes look for these by themselves, and do without them.
    bool is_probe = is_special(path) || strstr(path, "__pycache__") || strstr(path, "package.json");
    if ((errno == EACCES || errno == EPERM || errno == EXDEV) && !is_probe) {
        report_event(event, path);
    }
}

static int watched(int result, const char *event, const char *path) {
    if (result < 0) {
        report_if_denied(event, path);
    }
    return result;
}

EXPORTED int unlink(const char *path) { return watched(ORIGINAL(unlink)(path), "denied", path); }

EXPORTED int unlinkat(int folder, const char *path, int flags) {
    return watched(ORIGINAL(unlinkat)(folder, path, flags), "denied", path);
}

EXPORTED int remove(const char *path) { return watched(ORIGINAL(remove)(path), "denied", path); }

EXPORTED int rmdir(const char *path) { return watched(ORIGINAL(rmdir)(path), "denied", path); }

EXPORTED int mkdir(const char *path, mode_t mode) {
    return watched(ORIGINAL(mkdir)(path, mode), "denied", path);
}

EXPORTED int rename(const char *from, const char *to) {
    return watched(ORIGINAL(rename)(from, to), "denied", is_absolute(from) ? from : to);
}

EXPORTED int link(const char *from, const char *to) {
    return watched(ORIGINAL(link)(from, to), "denied", is_absolute(from) ? from : to);
}

EXPORTED int symlink(const char *target, const char *path) {
    return watched(ORIGINAL(symlink)(target, path), "denied", path);
}

EXPORTED DIR *opendir(const char *path) {
    DIR *folder = ORIGINAL(opendir)(path);
    watched(folder ? 0 : -1, "denied", path);
    return folder;
}

EXPORTED int kill(pid_t process, int signal) {
    return watched(ORIGINAL(kill)(process, signal), "denied-signal", "");
}

EXPORTED int socket(int domain, int type, int protocol) {
    // A JVM tries which protocols exist as it loads this library, which reading a file can need.
    Dl_info caller = {0};
    bool is_probe =
        dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "/libnet.so");
    int result = ORIGINAL(socket)(domain, type, protocol);
    return is_probe ? result : watched(result, "denied-network", "");
}
