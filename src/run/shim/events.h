// Tells gridfuzz what a program does with files. run/file_use.rs reads these lines.

#ifndef GRIDFUZZ_EVENTS_H
#define GRIDFUZZ_EVENTS_H

#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

// Looks the C library's own version up at each call, which is rare.
#define ORIGINAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

void report_event(const char *event, const char *path);

// Reports a call that has just failed, if that was for want of permission.
void report_if_denied(const char *event, const char *path);

#endif
