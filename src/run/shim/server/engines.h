// The two engines that this library can start.

#ifndef GRIDFUZZ_ENGINES_H
#define GRIDFUZZ_ENGINES_H

// Never returns in this process, and returns once in a new child for each case.
void serve_by_forking(void);

// Returns at once. The program runs on under watch, and is snapshotted when it needs its input.
void serve_from_snapshot(void);

// Takes effect only if `main` has yet to start.
void shorten_exits(void);

#endif
