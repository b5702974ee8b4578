// Sends a C++ library's failed assertion to checks.c.

#ifndef GRIDFUZZ_CONTAINERS_H
#define GRIDFUZZ_CONTAINERS_H

// gridfuzz looks for this text in the executable, to learn that a container's indexes are checked.
#define GRIDFUZZ_MARK(name)                                                                        \
    __attribute__((used)) static const char gridfuzz_##name[] = "gridfuzz checks " #name

GRIDFUZZ_MARK(vector);
GRIDFUZZ_MARK(string);
#if _GLIBCXX_RELEASE >= 11 || defined _LIBCPP_VERSION
GRIDFUZZ_MARK(array);
#endif
#if _GLIBCXX_RELEASE >= 9 || _LIBCPP_VERSION >= 180000
GRIDFUZZ_MARK(deque);
#endif

__attribute__((noreturn)) void
gridfuzz_check_failed(const char *file, int line, const char *function,
                      const char *condition) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");

#define GRIDFUZZ_CHECK(condition)                                                                  \
    ((condition) ? (void)0                                                                         \
                 : ::gridfuzz_check_failed(__FILE__, __LINE__, __PRETTY_FUNCTION__, #condition))

#endif
