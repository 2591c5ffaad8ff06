/* What a test program provides to, and gets from, the shared main(). */
#ifndef RETICK_TESTS_SUITE_H
#define RETICK_TESTS_SUITE_H

#include <check.h>

#include <retick/status.h>

#include "tests/support/size.h"

/* Each test program defines this to add its tests. */
void add_tests(TCase *tests);

/* The path of a file in the source tree. The next call overwrites it. */
const char *source_path(const char *relative);

#define assert_ok(call) ck_assert_int_eq((call), RTK_OK)

#endif
