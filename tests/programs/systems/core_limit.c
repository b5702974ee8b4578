// Prints the limit on its core dump, or 1 if the system allows none at all.
#include <stdio.h>
#include <sys/resource.h>

int main(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_CORE, &limit);
    printf("%llu\n", limit.rlim_max ? (unsigned long long)limit.rlim_cur : 1);
    return 0;
}
