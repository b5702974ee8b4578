// Models the standard streams and the report stream as files, in memory.

#define _GNU_SOURCE

#include "snapshot.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

enum { INPUT_FD = 0, OUTPUT_FD = 1, ERRORS_FD = 2 };

// glibc's headers lack the structure that TCGETS2 is defined by.
static const unsigned TERMINAL_SETTINGS_2 = 0x802C542A;

// `isatty` makes the first request, or since glibc 2.42 the second.
bool asks_for_a_terminal(unsigned request) {
    return request == TCGETS || request == TERMINAL_SETTINGS_2;
}

static long model_read(int fd, void *to, size_t wanted) {
    struct process *process = &STATE->process;
    if (fd != INPUT_FD) {
        decline();
    }
    size_t length = LEAST(wanted, process->input.length - process->input_offset);
    copy_bytes(to, process->input.start + process->input_offset, length);
    process->input_offset += length;
    return (long)length;
}

static long model_write(int fd, const void *from, size_t length) {
    enum stream stream = fd == OUTPUT_FD ? OUTPUT : fd == ERRORS_FD ? ERRORS : REPORT;
    size_t *written = &STATE->process.written[stream];
    if (fd == INPUT_FD || length > MOST_OUTPUT_BYTES - *written) {
        decline();
    }
    copy_bytes(STATE->streams[stream] + *written, from, length);
    *written += length;
    return (long)length;
}

static long model_gathered_write(int fd, const struct iovec *parts, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
        total += model_write(fd, parts[i].iov_base, parts[i].iov_len);
    }
    return total;
}

static long size_of(int fd) {
    const struct process *process = &STATE->process;
    return (long)(fd == INPUT_FD ? process->input.length : process->written[fd - OUTPUT_FD]);
}

// The input can be sought within its bounds. An output stays at its end.
static long model_seek(int fd, long offset, int whence) {
    long size = size_of(fd);
    long current = fd == INPUT_FD ? (long)STATE->process.input_offset : size;
    long base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? current : size;
    long lowest = fd == INPUT_FD ? 0 : size;
    if ((unsigned)whence > SEEK_END || offset < lowest - base || offset > size - base) {
        decline();
    }
    if (fd == INPUT_FD) {
        STATE->process.input_offset = base + offset;
    }
    return base + offset;
}

static long model_status(int fd, struct stat *to) {
    *to = STATE->stream_status[fd];
    to->st_size = size_of(fd);
    return 0;
}

long model_stream_call(const struct call *call) {
    const long *args = call->args;
    int fd = (int)args[0];
    if (call->number == SYS_write && fd == REPORT_FD) {
        return model_write(fd, (const void *)args[1], args[2]);
    }
    if (call->number == SYS_write && fd == DONE_FD) {
        return model_next_case();
    }
    if (fd < 0 || fd >= STANDARD_STREAMS || STATE->process.closed[fd]) {
        decline();
    }
    switch (call->number) {
    case SYS_read:
        return model_read(fd, (void *)args[1], args[2]);
    case SYS_write:
        return model_write(fd, (const void *)args[1], args[2]);
    case SYS_writev:
        return model_gathered_write(fd, (const struct iovec *)args[1], (int)args[2]);
    case SYS_lseek:
        return model_seek(fd, args[1], (int)args[2]);
    case SYS_fstat:
        return model_status(fd, (struct stat *)args[1]);
    case SYS_newfstatat:
        if (*(const char *)args[1] == '\0') {
            return model_status(fd, (struct stat *)args[2]);
        }
        break;
    case SYS_ioctl:
        if (asks_for_a_terminal(args[1])) {
            return -ENOTTY;
        }
        break;
    case SYS_fcntl:
        if ((int)args[1] == F_GETFL || (int)args[1] == F_GETFD) {
            return pass_to_kernel(call);
        }
        break;
    case SYS_close:
        STATE->process.closed[fd] = true;
        return 0;
    default:
        break;
    }
    decline();
}
