// Takes the place of libc++'s <__assert> in the checking builds, and then includes it.
//
// The library's own switches differ between its releases, and most of them trap without a report.

#include_next <__assert>

#include <gridfuzz_containers.h>

#undef _LIBCPP_ASSERT
#define _LIBCPP_ASSERT(condition, message) GRIDFUZZ_CHECK(condition)
#undef _LIBCPP_ASSERT_VALID_ELEMENT_ACCESS
#define _LIBCPP_ASSERT_VALID_ELEMENT_ACCESS(condition, message) GRIDFUZZ_CHECK(condition)
