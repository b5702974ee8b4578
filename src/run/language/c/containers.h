// Sends a C++ library's failed assertion to checks.c.

#ifndef GRIDFUZZ_CONTAINERS_H
#define GRIDFUZZ_CONTAINERS_H

// gridfuzz looks for this text in the executable, to learn that containers are checked.
__attribute__((used)) static const char gridfuzz_marker[] = "gridfuzz checks containers";

__attribute__((noreturn)) void
gridfuzz_check_failed(const char *file, int line, const char *function,
                      const char *condition) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");

#define GRIDFUZZ_CHECK(condition)                                                                  \
    ((condition) ? (void)0                                                                         \
                 : ::gridfuzz_check_failed(__FILE__, __LINE__, __PRETTY_FUNCTION__, #condition))

#endif
