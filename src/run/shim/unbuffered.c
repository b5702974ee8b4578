// Preloaded to learn whether a missing flush is why a dialogue stops: all output is written at
// once.

#include <stdbool.h>
#include <stdio.h>

#define EXPORTED __attribute__((visibility("default")))

__attribute__((constructor)) static void stop_buffering(void) {
    (void)setvbuf(stdout, NULL, _IONBF, 0);
}

// `std::cout` goes on writing through `stdout`.
EXPORTED bool stay_in_step(bool wanted) __asm__("_ZNSt8ios_base15sync_with_stdioEb");

bool stay_in_step(bool wanted) {
    (void)wanted;
    return true;
}
