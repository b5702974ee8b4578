// Does what the word on its input says. Tests find each line by the comment at its end.
#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <unistd.h>
#include <vector>

char word[32];
int table[4][4];
volatile int zero, four = 4, largest = 2147483647;

bool is(const char *name) { return strcmp(word, name) == 0; }

int recurse(int depth) {
    volatile int frame[50] = {depth};
    return zero ? 0 : recurse(depth + 1) + frame[0];
}

__attribute__((noinline)) int unset() {
    int value;
    if (zero) value = largest;
    return value;
}

// As `abort` does before glibc 2.34.
void abort_while_blocked() {
    sigset_t all, old;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &old);
    raise(SIGABRT);
    sigprocmask(SIG_SETMASK, &old, nullptr);
}

int forgets_to_return() { zero = 0; } // no-return

int main() {
    scanf("%s", word);
    std::vector<int> items(4, +largest), others(4);
    if (is("segv")) *(volatile int *)(long)zero = 1;
    if (is("abort")) abort();
    if (is("blocked-abort")) abort_while_blocked();
    if (is("assert")) assert(zero);
    if (is("throw")) items.at(four);
    if (is("exit")) return 3;
    if (is("loop")) while (!zero) {}
    if (is("sleep")) pause();
    if (is("flood")) while (!zero) printf("%4000d", 1);
    if (is("hog")) while (!zero) *(char *volatile *)table = (char *)memset(malloc(1 << 20), 1, 1 << 20);
    if (is("huge")) *(char *volatile *)table = new char[(1L << 46) + zero];
    if (is("recurse")) return recurse(0);
    if (is("grumble")) for (int i = 0; i < 5000; i++) fprintf(stderr, "%4000d", i);
    if (is("index")) table[1][four] = 1; // index
    if (is("vector")) items[four] = 1; // vector
    if (is("other-vector")) others[four] = 1; // other-vector
    if (is("overflow")) zero = largest + four; // overflow
    if (is("header")) zero = std::accumulate(items.begin(), items.end(), 0); // header
    if (is("overflow-index")) zero = largest + four, table[four][0] = 1; // overflow-index
    if (is("divide")) zero = four / zero; // divide
    if (is("shift")) zero = 1 << (10 * four); // shift
    if (is("no-return")) forgets_to_return();
    if (is("heap")) zero = items.data()[four]; // heap
    if (is("unset")) printf("%d", unset());
    printf("done");
}
