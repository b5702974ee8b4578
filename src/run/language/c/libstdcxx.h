// Takes the place of libstdc++'s <bits/c++config.h> in the checking builds, and then includes it.
//
// Before gcc 12 a failed assertion prints to standard output and aborts, which leaves no report.

#include_next <bits/c++config.h>

#if defined _GLIBCXX_ASSERTIONS && _GLIBCXX_RELEASE >= 7
#include <gridfuzz_containers.h>

#if _GLIBCXX_RELEASE < 12
#undef __glibcxx_assert
#define __glibcxx_assert(condition) GRIDFUZZ_CHECK(condition)
#endif
#endif
