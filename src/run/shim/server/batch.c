// Reads requests and writes replies, as protocol.h lays them out.

#define _GNU_SOURCE

#include "batch.h"

#include <sys/mman.h>
#include <sys/uio.h>

enum { MOST_RECORD_BYTES = MOST_OUTPUT_BYTES + 3 * MOST_TAIL_BYTES };

static size_t padded(size_t length) {
    return (length + sizeof(uint32_t) - 1) & ~(sizeof(uint32_t) - 1);
}

static uint32_t mix(uint32_t checksum, uint32_t value) {
    return (checksum ^ value) * (uint32_t)CHECKSUM_PRIME;
}

static void *map_shared(uintptr_t address, size_t length, int protection, int fd) {
    long mapped = RAW(mmap, address, length, protection, MAP_SHARED, fd, 0);
    if (mapped < 0 || (address && (uintptr_t)mapped != address)) {
        give_up("channel-unmapped");
    }
    // A forked case must not be able to touch the results of others.
    RAW(madvise, mapped, length, MADV_DONTFORK);
    RAW(close, fd);
    return (void *)mapped;
}

void batch_open(struct batch *batch, uintptr_t request_address, uintptr_t reply_address) {
    batch->request = map_shared(request_address, REQUEST_BYTES, PROT_READ, REQUEST_FD);
    batch->reply = map_shared(reply_address, REPLY_BYTES, PROT_READ | PROT_WRITE, REPLY_FD);
}

void batch_await(struct batch *batch) {
    char word = READY;
    long result = RAW(write, DONE_FD, &word, 1);
    while (result == 1 || result == -EINTR) {
        result = RAW(read, WAKE_FD, &word, 1);
        if (result == 1) {
            batch->next_input = (const uint8_t *)(batch->request + 1);
            batch->written = (struct reply){0, 0};
            return;
        }
    }
    raw_exit(0);
}

bool batch_has_next(const struct batch *batch) {
    return batch->written.count < batch->request->count &&
           batch->written.length < REPLY_BYTES - MOST_RECORD_BYTES;
}

struct bytes batch_next(struct batch *batch) {
    uint32_t length = *(const uint32_t *)batch->next_input;
    struct bytes input = {batch->next_input + sizeof length, length};
    batch->next_input = input.start + padded(length);
    return input;
}

void batch_record(struct batch *batch, enum ending ending, int code,
                  const struct bytes streams[STREAM_COUNT]) {
    struct record *record = (void *)((uint8_t *)(batch->reply + 1) + batch->written.length);
    uint8_t *contents = (uint8_t *)(record + 1);
    record->ending = ending;
    record->code = (uint32_t)code;
    uint32_t checksum = mix(mix(~batch->written.count, ending), record->code);
    size_t length = 0;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        // Standard error matters only where it may explain a failure.
        bool is_wanted = stream != ERRORS || code != 0;
        record->lengths[stream] = is_wanted ? (uint32_t)streams[stream].length : 0;
        checksum = mix(checksum, record->lengths[stream]);
    }
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        for (size_t i = 0; i < record->lengths[stream]; i++) {
            contents[length++] = streams[stream].start[i];
            checksum = mix(checksum, streams[stream].start[i]);
        }
    }
    record->checksum = checksum;
    batch->written.count++;
    batch->written.length += sizeof *record + padded(length);
    // One store, so that the count and the length are never seen apart.
    __atomic_store(batch->reply, &batch->written, __ATOMIC_RELEASE);
}

void give_up(const char *reason) {
    char word = GIVING_UP;
    size_t length = 0;
    while (reason[length]) {
        length++;
    }
    // One write, because gridfuzz kills a server as soon as it has read the first byte.
    struct iovec parts[] = {{&word, 1}, {(void *)reason, length}};
    RAW(writev, DONE_FD, parts, COUNT(parts));
    raw_exit(1);
}
