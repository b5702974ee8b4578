// Lets two snapshot servers run each case together: a subject, and the interactor that it talks to.
//
// One's standard output is the other's input, by way of TALK_FD. Each ends a case with a message
// that says so, and waits for the other's, so the two stay in step. A server whose partner is
// silent for long exits, and fresh processes decide that case.

#define _GNU_SOURCE

#include "snapshot.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

enum { HEARD_FD = 0, SAID_FD = 1, MESSAGE_STREAM_FD = 2 };
// The interactor's files: the case's input, one that is empty and takes anything, and its message.
enum { CASE_FILE_FD = 50, BLANK_FILE_FD, MESSAGE_FILE_FD };
enum { TEXT = 'T', END = 'E', NO_EXIT_CODE = 255, ACCEPTED_BY_ICPC = 42 };

void open_dialogue(void) {
    const char *role = getenv("GRIDFUZZ_DIALOGUE");
    STATE->dialogue.is_on = role != NULL;
    STATE->dialogue.is_interactor = role && strcmp(role, "interactor") == 0;
}

static bool has_prefix(const char *text, const char *prefix) {
    while (*prefix && *text == *prefix) {
        text++;
        prefix++;
    }
    return !*prefix;
}

static bool is_named(const char *path, const char *name) {
    size_t length = 0;
    while (name[length]) {
        length++;
    }
    return has_prefix(path, name) && !path[length];
}

int dialogue_file(const char *path) {
    if (!STATE->dialogue.is_interactor) {
        return 0;
    }
    // The feedback folder is "./", and some add a slash of their own.
    if (has_prefix(path, "./")) {
        path += path[2] == '/' ? 3 : 2;
    }
    if (is_named(path, "input")) {
        return CASE_FILE_FD;
    }
    if (is_named(path, "output") || is_named(path, "answer")) {
        return BLANK_FILE_FD;
    }
    return is_named(path, "judgemessage.txt") ? MESSAGE_FILE_FD : 0;
}

static void send_message(size_t length) {
    long result = 0;
    do {
        result = RAW(write, TALK_FD, STATE->dialogue.outgoing, length);
    } while (result == -EINTR);
    if (result != (long)length) {
        raw_exit(0);
    }
}

static void receive_message(void) {
    struct dialogue *dialogue = &STATE->dialogue;
    long result = 0;
    do {
        result = RAW(read, TALK_FD, dialogue->incoming, sizeof dialogue->incoming);
    } while (result == -EINTR);
    if (result <= 0) {
        raw_exit(0);
    }
    dialogue->partner_has_ended = dialogue->incoming[0] == END;
    dialogue->next = 1;
    dialogue->end = dialogue->partner_has_ended ? 1 : (size_t)result;
}

static long say(const uint8_t *from, size_t length) {
    struct dialogue *dialogue = &STATE->dialogue;
    for (size_t sent = 0; sent < length;) {
        size_t part = LEAST(length - sent, sizeof dialogue->outgoing - 1);
        dialogue->outgoing[0] = TEXT;
        copy_bytes(dialogue->outgoing + 1, from + sent, part);
        send_message(part + 1);
        sent += part;
    }
    dialogue->said += length;
    if (dialogue->said > MOST_OUTPUT_BYTES) {
        decline();
    }
    return (long)length;
}

static long hear(void *to, size_t wanted) {
    struct dialogue *dialogue = &STATE->dialogue;
    if (dialogue->next == dialogue->end && !dialogue->partner_has_ended) {
        receive_message();
    }
    uint8_t code = dialogue->incoming[1];
    bool is_rejected = dialogue->partner_has_ended && code != 0 && code != ACCEPTED_BY_ICPC;
    // What a subject does with no answer to its question is no fault of its own.
    if (is_rejected && !dialogue->is_interactor) {
        end_case(EXITED, 0);
    }
    size_t length = LEAST(wanted, dialogue->end - dialogue->next);
    copy_bytes(to, dialogue->incoming + dialogue->next, length);
    dialogue->next += length;
    return (long)length;
}

bool end_dialogue(enum ending ending, int code, bool ends_batch) {
    struct dialogue *dialogue = &STATE->dialogue;
    const uint8_t message[] = {END, ending == EXITED ? (uint8_t)code : NO_EXIT_CODE, ends_batch};
    copy_bytes(dialogue->outgoing, message, sizeof message);
    send_message(sizeof message);
    while (!dialogue->partner_has_ended) {
        receive_message();
    }
    dialogue->partner_has_ended = false;
    dialogue->said = 0;
    return ends_batch || dialogue->incoming[2];
}

static long model_as(int fd, const struct call *call) {
    struct call renumbered = *call;
    renumbered.args[0] = fd;
    return model_stream_call(&renumbered);
}

static long model_pipe_status(struct stat *to) {
    *to = STATE->stream_status[SAID_FD];
    to->st_mode = S_IFIFO | S_IRUSR | S_IWUSR;
    return 0;
}

static long model_pipe_write(int fd, const void *from, long length) {
    if (fd == MESSAGE_FILE_FD) {
        struct call call = {SYS_write, {MESSAGE_STREAM_FD, (long)from, length}};
        return model_stream_call(&call);
    }
    return fd == SAID_FD ? say(from, length) : length;
}

static long model_gathered(int fd, const struct iovec *parts, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
        total += model_pipe_write(fd, parts[i].iov_base, (long)parts[i].iov_len);
    }
    return total;
}

// The two standard streams, and the files that hold nothing.
static long model_pipe_call(int fd, const struct call *call) {
    const long *args = call->args;
    switch (call->number) {
    case SYS_read:
        return fd == HEARD_FD ? hear((void *)args[1], args[2]) : 0;
    case SYS_write:
        return model_pipe_write(fd, (const void *)args[1], args[2]);
    case SYS_writev:
        return model_gathered(fd, (const struct iovec *)args[1], (int)args[2]);
    case SYS_lseek:
        return -ESPIPE;
    case SYS_fstat:
        return model_pipe_status((struct stat *)args[1]);
    case SYS_newfstatat:
        return model_pipe_status((struct stat *)args[2]);
    default:
        return model_as(fd == HEARD_FD ? HEARD_FD : SAID_FD, call);
    }
}

long model_dialogue_call(const struct call *call) {
    if (call->number == SYS_open || call->number == SYS_openat) {
        int file = dialogue_file((const char *)call->args[call->number == SYS_openat]);
        if (!file) {
            decline();
        }
        STATE->process.input_offset = file == CASE_FILE_FD ? 0 : STATE->process.input_offset;
        return file;
    }
    int fd = (int)call->args[0];
    bool is_file = STATE->dialogue.is_interactor && fd >= CASE_FILE_FD && fd <= MESSAGE_FILE_FD;
    if (is_file && call->number == SYS_close) {
        return 0;
    }
    if (is_file && fd == CASE_FILE_FD) {
        return model_as(HEARD_FD, call);
    }
    // A partner that waits for the end of its input would wait in vain.
    if (fd == SAID_FD && call->number == SYS_close && STATE->dialogue.is_interactor) {
        decline();
    }
    bool is_pipe = is_file || fd == HEARD_FD || fd == SAID_FD;
    return is_pipe ? model_pipe_call(fd, call) : model_stream_call(call);
}
