#ifndef GRIDFUZZ_REOPEN_H
#define GRIDFUZZ_REOPEN_H

#include <stdio.h>

// Stands in for `freopen` of stdin, stdout or stderr.
void reopen_standard(const char *path, const char *mode, FILE *stream);

#endif
