#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

#include <retick/fixed.h>

START_TEST(every_form_of_the_version_agrees) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", RTK_VERSION_MAJOR, RTK_VERSION_MINOR,
             RTK_VERSION_PATCH);
    ck_assert_str_eq(rtk_version_string(), text);
    ck_assert_str_eq(rtk_version_string(), PROJECT_VERSION);
    ck_assert_uint_eq(rtk_version(), RTK_VERSION);
}
END_TEST

START_TEST(headers_of_another_release_are_detected) {
    assert_ok(rtk_version_check(RTK_VERSION));
    assert_ok(rtk_version_check(RTK_VERSION + 1));
    ck_assert_int_eq(rtk_version_check(RTK_VERSION + 1000), RTK_VERSION_DIFFERS);
    ck_assert_int_eq(rtk_version_check(RTK_VERSION + 1000000), RTK_VERSION_DIFFERS);
    ck_assert_int_eq(rtk_version_check(RTK_VERSION - 1000000), RTK_VERSION_DIFFERS);
}
END_TEST

START_TEST(the_maths_check_passes_whatever_ran_before) {
    uint64_t fingerprint = rtk_math_fingerprint();
    assert_ok(rtk_math_check());
    ck_assert_int_gt(fix16_exp(RTK_INT(-2)), 0);
    ck_assert_uint_eq(rtk_math_fingerprint(), fingerprint);
    assert_ok(rtk_math_check());
}
END_TEST

START_TEST(no_two_statuses_share_a_message) {
    enum {
        PAST_THE_LAST_STATUS = 600
    };
    const char *unknown = rtk_status_message((rtk_status)(PAST_THE_LAST_STATUS - 1));
    for (int a = 0; a < PAST_THE_LAST_STATUS; a++) {
        const char *message = rtk_status_message((rtk_status)a);
        ck_assert_str_ne(message, "");
        for (int b = 0; b < a && strcmp(message, unknown) != 0; b++) {
            ck_assert_str_ne(message, rtk_status_message((rtk_status)b));
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_form_of_the_version_agrees);
    tcase_add_test(tests, headers_of_another_release_are_detected);
    tcase_add_test(tests, the_maths_check_passes_whatever_ran_before);
    tcase_add_test(tests, no_two_statuses_share_a_message);
}
