// The parts of a path.

#ifndef GRIDFUZZ_PATHS_H
#define GRIDFUZZ_PATHS_H

#include <stdbool.h>
#include <string.h>

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// A path may have been written for Windows.
static inline const char *file_name(const char *path) {
    const char *name = path;
    for (const char *next = path; *next; next++) {
        name = *next == '/' || *next == '\\' ? next + 1 : name;
    }
    return name;
}

static inline bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

static inline bool is_special(const char *path) {
    return starts_with(path, "/dev/") || starts_with(path, "/proc/") || starts_with(path, "/sys/");
}

#endif
