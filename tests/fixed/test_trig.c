#include "tests/support/suite.h"

#include <math.h>

#include <retick/fixed.h>

#include "fixed/trig.h"
#include "operands.h"

static int is_nearest(fix16_t value, double wanted) {
    return fabs(value - wanted * RTK_ONE) < 0.501;
}

static void expect_sine_and_cosine(fix16_t angle) {
    expect(is_nearest(rtk_sin(angle), sin((double)angle / RTK_ONE)));
    expect(is_nearest(rtk_cos(angle), cos((double)angle / RTK_ONE)));
}

START_TEST(sine_and_cosine_are_right_for_any_angle) {
    for (fix16_t angle = 0; angle <= RTK_TWO_PI; angle++) {
        expect_sine_and_cosine(angle);
        expect(rtk_sin(-angle) == -rtk_sin(angle) && rtk_cos(-angle) == rtk_cos(angle));
    }
    rtk_random random = rtk_random_stream(4, 1);
    for (int i = 0; i < TRIALS; i++) {
        expect_sine_and_cosine(any32(&random));
    }
}
END_TEST

START_TEST(fine_sine_and_cosine_keep_29_bits) {
    rtk_random random = rtk_random_stream(4, 2);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine angle = any64(&random);
        int32_t sine = 0;
        int32_t cosine = 0;
        rtk_sin_cos_fine(angle, &sine, &cosine);

        /* A double cannot hold the angle, but it holds each of these two parts exactly. */
        double whole = (double)(angle >> RTK_FINE_BITS);
        double part = (double)(angle & (RTK_FINE_ONE - 1)) / RTK_FINE_ONE;
        expect(fabs(sine - ldexp(sin(whole) * cos(part) + cos(whole) * sin(part), 30)) < 2);
        expect(fabs(cosine - ldexp(cos(whole) * cos(part) - sin(whole) * sin(part), 30)) < 2);
    }
}
END_TEST

START_TEST(the_zero_angle_is_exact) {
    int32_t sine = 1;
    int32_t cosine = 0;
    rtk_sin_cos_fine(0, &sine, &cosine);
    ck_assert_int_eq(sine, 0);
    ck_assert_int_eq(cosine, RTK_FINE_QUAT_ONE);
    ck_assert_int_eq(rtk_atan2_fine(0, 5), 0);
    ck_assert_int_eq(rtk_atan2_fine(0, 0), 0);
    ck_assert_int_eq(rtk_atan2_fine(0, -5), RTK_FINE_PI);
}
END_TEST

START_TEST(arctangents_are_right_for_any_point) {
    rtk_random random = rtk_random_stream(4, 3);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 v = any_vec3(&random);
        expect(is_nearest(rtk_atan2(v.y, v.x), atan2(v.y, v.x)));
        int64_t y = any64(&random);
        int64_t x = i % 2 == 0 ? any64(&random) : y / 1024 * rtk_random_between(&random, -999, 999);
        double wanted = ldexp(atan2((double)y, (double)x), RTK_FINE_BITS);
        expect(fabs((double)rtk_atan2_fine(y, x) - wanted) < 1);
    }
}
END_TEST

START_TEST(arcsine_and_arccosine_are_right_for_every_value) {
    for (fix16_t value = -RTK_ONE; value <= RTK_ONE; value++) {
        expect(is_nearest(rtk_asin(value), asin((double)value / RTK_ONE)));
        expect(is_nearest(rtk_acos(value), acos((double)value / RTK_ONE)));
    }
    ck_assert_int_eq(rtk_asin(INT32_MAX), RTK_HALF_PI);
    ck_assert_int_eq(rtk_acos(INT32_MIN), RTK_PI);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sine_and_cosine_are_right_for_any_angle);
    tcase_add_test(tests, fine_sine_and_cosine_keep_29_bits);
    tcase_add_test(tests, the_zero_angle_is_exact);
    tcase_add_test(tests, arctangents_are_right_for_any_point);
    tcase_add_test(tests, arcsine_and_arccosine_are_right_for_every_value);
}
