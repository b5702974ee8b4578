// Prints something that it took before its input, and that no two processes share.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

static long long take(const char *habit) {
    long long value = 0;
    timeval day;
    if (!strcmp(habit, "steady")) value = std::chrono::steady_clock::now().time_since_epoch().count();
    if (!strcmp(habit, "day")) value = (gettimeofday(&day, 0), day.tv_usec);
    if (!strcmp(habit, "process")) value = syscall(SYS_gettid);
    if (!strcmp(habit, "entropy")) getentropy(&value, sizeof value);
    if (!strcmp(habit, "device")) read(open("/dev/urandom", O_RDONLY), &value, sizeof value);
#ifdef __x86_64__
    if (!strcmp(habit, "counter")) value = __builtin_ia32_rdtsc();
#endif
    return value;
}

static const long long taken = take(getenv("HABIT"));

int main() {
    getchar();
    printf("%lld\n", taken);
}
