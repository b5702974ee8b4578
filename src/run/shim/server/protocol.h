// What a server and gridfuzz exchange. engine/protocol.rs is the other end.
//
// A server writes READY to DONE_FD, and waits for a byte on WAKE_FD. It then runs a non-empty
// prefix of the request, appends a record to the reply for each case, and says READY again.
// A server that cannot start writes GIVING_UP and the key of an EngineReason.
// Words are little-endian.

#ifndef GRIDFUZZ_PROTOCOL_H
#define GRIDFUZZ_PROTOCOL_H

#include <stdint.h>

enum {
    REPORT_FD = 60,
    REQUEST_FD = 61,
    REPLY_FD = 62,
    WAKE_FD = 63,
    DONE_FD = 64,
    // For an interactive problem: a datagram socket to the partner, which times out.
    TALK_FD = 65,

    READY = 'R',
    GIVING_UP = '!',

    REQUEST_BYTES = 16 << 20,
    REPLY_BYTES = 4 << 20,
    // A case with more output than this is declined. The other two streams keep only their end.
    MOST_OUTPUT_BYTES = 1 << 20,
    MOST_TAIL_BYTES = 8 << 10,

    CHECKSUM_PRIME = 16777619,
};

enum ending { EXITED, SIGNALLED, OUT_OF_TIME, DECLINED };

enum stream { OUTPUT, ERRORS, REPORT, STREAM_COUNT };

// Followed by each input: its length in one word, then its bytes, padded to whole words.
struct request {
    uint32_t count;
    uint32_t cpu_microseconds;
    uint32_t memory_kilobytes;
};

// Followed by the records. gridfuzz zeroes it before each batch.
struct reply {
    _Alignas(uint64_t) uint32_t count;
    uint32_t length;
};

// Followed by the bytes of the three streams, padded together to whole words.
struct record {
    // Covers the record's position, fields and bytes, so a later case cannot alter it unnoticed.
    uint32_t checksum;
    uint32_t ending;
    uint32_t code;
    uint32_t lengths[STREAM_COUNT];
};

#endif
