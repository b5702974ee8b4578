// A server's place in the current batch of cases.

#ifndef GRIDFUZZ_BATCH_H
#define GRIDFUZZ_BATCH_H

#include "protocol.h"
#include "raw.h"

// A server ends its batch after about this long.
enum { BATCH_MICROSECONDS = 80000 };

struct bytes {
    const uint8_t *start;
    size_t length;
};

struct batch {
    const struct request *request;
    struct reply *reply;
    const uint8_t *next_input;
    // Our own copy of the reply's header, which the program cannot reach.
    struct reply written;
};

// Maps the request read-only and the reply writable, at the given addresses unless they are 0.
void batch_open(struct batch *batch, uintptr_t request_address, uintptr_t reply_address);

// Says READY and waits for the next batch. Exits once gridfuzz has gone.
void batch_await(struct batch *batch);

// Whether there is another case, and room for its record.
bool batch_has_next(const struct batch *batch);

struct bytes batch_next(struct batch *batch);

void batch_record(struct batch *batch, enum ending ending, int code,
                  const struct bytes streams[STREAM_COUNT]);

_Noreturn void give_up(const char *reason);

#endif
