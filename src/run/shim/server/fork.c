// The fork engine: each case is a child of a process that has loaded the program but not run it.
//
// The standard streams and the report stream are files, which the server refills between cases.

#define _GNU_SOURCE

#include "batch.h"
#include "engines.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>

enum { LISTING_BYTES = 1024 };

static const int STREAM_FDS[STREAM_COUNT] = {1, 2, REPORT_FD};

struct server {
    struct batch batch;
    pid_t (*fork)(void);
    int working_folder;
    // The length of its listing with only the files that gridfuzz put there.
    long first_listing_bytes;
    // Room for MOST_OUTPUT_BYTES of each stream.
    uint8_t *buffers;
};

static long microseconds(struct timeval time) {
    return time.tv_sec * MICROSECONDS_A_SECOND + time.tv_usec;
}

static long now(void) {
    struct timespec time = {0};
    RAW(clock_gettime, CLOCK_MONOTONIC, &time);
    return time.tv_sec * MICROSECONDS_A_SECOND + time.tv_nsec / NANOSECONDS_A_MICROSECOND;
}

static long listing_bytes(const struct server *server) {
    char listing[LISTING_BYTES];
    RAW(lseek, server->working_folder, 0, SEEK_SET);
    return RAW(getdents64, server->working_folder, listing, sizeof listing);
}

static void open_server(struct server *server) {
    batch_open(&server->batch, 0, 0);
    // The library's own, which keeps its locks and the thread's identity right in the child.
    server->fork = (pid_t(*)(void))dlsym(RTLD_NEXT, "fork");
    server->working_folder = (int)RAW(openat, AT_FDCWD, ".", O_RDONLY | O_DIRECTORY);
    long buffers = RAW(mmap, 0, STREAM_COUNT * MOST_OUTPUT_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    // As a subreaper we inherit whatever a case leaves running, and so can notice it.
    if (!server->fork || server->working_folder < 0 || buffers < 0 ||
        RAW(prctl, PR_SET_CHILD_SUBREAPER, 1) < 0) {
        give_up("fork-server-failed");
    }
    server->first_listing_bytes = listing_bytes(server);
    server->buffers = (uint8_t *)buffers;
    RAW(madvise, buffers, STREAM_COUNT * MOST_OUTPUT_BYTES, MADV_DONTFORK);
}

static void refill(int fd, struct bytes contents) {
    RAW(ftruncate, fd, contents.length);
    RAW(lseek, fd, 0, SEEK_SET);
    if (contents.length &&
        RAW(pwrite64, fd, contents.start, contents.length, 0) != (long)contents.length) {
        raw_exit(1);
    }
}

static void become_case(const struct server *server, long cpu_microseconds) {
    RAW(close, WAKE_FD);
    RAW(close, DONE_FD);
    RAW(close, server->working_folder);
    struct itimerval limit = {.it_value = {cpu_microseconds / MICROSECONDS_A_SECOND,
                                           cpu_microseconds % MICROSECONDS_A_SECOND}};
    RAW(setitimer, ITIMER_PROF, &limit, 0);
}

// Returns false if some stream is too long for this engine.
static bool collect(const struct server *server, struct bytes streams[STREAM_COUNT]) {
    bool fits = true;
    for (size_t stream = 0; stream < STREAM_COUNT; stream++) {
        uint8_t *buffer = server->buffers + stream * MOST_OUTPUT_BYTES;
        long result = RAW(pread64, STREAM_FDS[stream], buffer, MOST_OUTPUT_BYTES, 0);
        size_t length = result < 0 ? 0 : (size_t)result;
        size_t kept = stream == OUTPUT ? length : LEAST(length, MOST_TAIL_BYTES);
        streams[stream] = (struct bytes){buffer + length - kept, kept};
        fits = fits && result >= 0 && length < MOST_OUTPUT_BYTES;
    }
    return fits;
}

static bool left_something_behind(const struct server *server) {
    return listing_bytes(server) != server->first_listing_bytes ||
           RAW(wait4, -1, 0, WNOHANG, 0) != -ECHILD;
}

// Waits for the case and records it. Returns whether the batch may go on.
static bool finish_case(struct server *server, pid_t child) {
    int status = 0;
    struct rusage usage = {0};
    if (child < 0 || RAW(wait4, child, &status, 0, &usage) != child) {
        raw_exit(1);
    }
    const struct request *request = server->batch.request;
    enum ending ending = WIFEXITED(status) ? EXITED : SIGNALLED;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    long cpu = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    bool must_restart = left_something_behind(server);
    struct bytes streams[STREAM_COUNT];
    if (!collect(server, streams) || must_restart || usage.ru_maxrss > request->memory_kilobytes) {
        ending = DECLINED;
    } else if ((ending == SIGNALLED && code == SIGPROF) || cpu > request->cpu_microseconds) {
        ending = OUT_OF_TIME;
    }
    batch_record(&server->batch, ending, code, streams);
    if (must_restart) {
        raw_exit(0);
    }
    return ending == EXITED || ending == SIGNALLED;
}

void serve_by_forking(void) {
    struct server server;
    open_server(&server);
    for (;;) {
        batch_await(&server.batch);
        long cpu_microseconds = server.batch.request->cpu_microseconds;
        long deadline = now() + BATCH_MICROSECONDS;
        bool goes_on = true;
        while (goes_on && batch_has_next(&server.batch)) {
            refill(0, batch_next(&server.batch));
            for (int stream = 0; stream < STREAM_COUNT; stream++) {
                refill(STREAM_FDS[stream], (struct bytes){0});
            }
            pid_t child = server.fork();
            if (child == 0) {
                become_case(&server, cpu_microseconds);
                return;
            }
            goes_on = finish_case(&server, child) && now() < deadline;
        }
    }
}
