// Takes the place of libc++'s <__debug>, which defined the assertions before release 15.

#include_next <__debug>

#include <gridfuzz_containers.h>

#undef _LIBCPP_ASSERT
#define _LIBCPP_ASSERT(condition, message) GRIDFUZZ_CHECK(condition)
