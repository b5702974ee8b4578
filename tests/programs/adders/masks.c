// Exits with SIGABRT blocked and pending. Neither may reach the next case.
#include <signal.h>
#include <stdio.h>

int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    sigset_t all, before, after;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    raise(SIGABRT);
    sigprocmask(SIG_BLOCK, NULL, &after);
    if (!sigismember(&before, SIGABRT) && sigismember(&after, SIGABRT)) printf("%ld", a + b);
}
