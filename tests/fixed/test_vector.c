#include "tests/support/suite.h"

#include <math.h>

#include <retick/fixed.h>

#include "operands.h"

static int equals(rtk_vec3 v, exact x, exact y, exact z) {
    return v.x == saturated(x, INT32_MAX) && v.y == saturated(y, INT32_MAX) &&
           v.z == saturated(z, INT32_MAX);
}

static exact q16(exact product) {
    return rounded_up(product, RTK_FIX16_BITS);
}

static exact blend(exact from, exact to, exact t) {
    return from + q16((to - from) * t);
}

START_TEST(constants_are_the_nearest_values) {
    static const fix16_t in_an_initialiser = RTK_MILLI(-9810);
    const double pi = acos(-1);
    ck_assert_int_eq(in_an_initialiser, llround(-9.81 * RTK_ONE));
    ck_assert_int_eq(RTK_INT(-32768), INT32_MIN);
    ck_assert_int_eq(RTK_WIDE_INT(10000000), 655360000000);
    ck_assert_int_eq(RTK_PI, llround(pi * RTK_ONE));
    ck_assert_int_eq(RTK_HALF_PI, llround(pi * RTK_ONE / 2));
    ck_assert_int_eq(RTK_TWO_PI, llround(pi * RTK_ONE * 2));
    ck_assert_int_eq(RTK_FINE_PI, llround(pi * RTK_FINE_ONE));
    for (int n = -720; n <= 720; n++) {
        expect(RTK_DEGREES(n) == llround(n * pi / 180 * RTK_ONE));
        expect(RTK_RATIO(n, 7) == llround(n / 7.0 * RTK_ONE));
    }
}
END_TEST

START_TEST(wide_arithmetic_rounds_and_saturates) {
    rtk_random random = rtk_random_stream(2, 1);
    for (int i = 0; i < TRIALS; i++) {
        rtk_wide a = any64(&random);
        rtk_wide b = any64(&random);
        exact scaled = (exact)a * RTK_ONE;
        expect(rtk_wide_mul(a, b) == saturated(rounded_away((exact)a * b, RTK_ONE), INT64_MAX));
        expect(b == 0 || rtk_wide_div(a, b) == saturated(rounded_away(scaled, b), INT64_MAX));
        expect(is_nearest_root(rtk_wide_sqrt(a), a < 0 ? 0 : scaled));
    }
    ck_assert_int_eq(rtk_wide_div(0, 0), 0);
    ck_assert_int_eq(rtk_wide_div(-1, 0), -INT64_MAX);
}
END_TEST

START_TEST(conversions_round_and_saturate) {
    enum {
        EXTRA_BITS = RTK_FINE_BITS - RTK_FIX16_BITS
    };
    rtk_random random = rtk_random_stream(2, 2);
    for (int i = 0; i < TRIALS; i++) {
        int64_t a = any64(&random);
        exact coarse = rounded_up(a, EXTRA_BITS);
        expect(rtk_fix16_from_wide(a) == saturated(a, INT32_MAX));
        expect(rtk_wide_from_fine(a) == coarse);
        expect(rtk_fix16_from_fine(a) == saturated(coarse, INT32_MAX));
        expect(rtk_fine_from_wide(a) == saturated((exact)a * (1 << EXTRA_BITS), INT64_MAX));
        expect(equals(rtk_vec3_from_fine3((rtk_fine3){0, a, RTK_FINE_ONE}), 0, coarse, RTK_ONE));
        rtk_vec3 v = any_vec3(&random);
        expect(equals(rtk_vec3_from_fine3(rtk_fine3_from_vec3(v)), v.x, v.y, v.z));
        expect(equals(rtk_vec3_from_wide3(rtk_wide3_from_vec3(v)), v.x, v.y, v.z));
    }
}
END_TEST

START_TEST(sums_and_blends_saturate) {
    rtk_random random = rtk_random_stream(2, 3);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 a = any_vec3(&random);
        rtk_vec3 b = any_vec3(&random);
        fix16_t t = any32(&random);
        exact x = a.x;
        exact y = a.y;
        exact z = a.z;
        expect(equals(rtk_vec3_add(a, b), x + b.x, y + b.y, z + b.z));
        expect(equals(rtk_vec3_sub(a, b), x - b.x, y - b.y, z - b.z));
        expect(equals(rtk_vec3_negate(rtk_vec3_make(a.x, a.y, a.z)), -x, -y, -z));
        expect(equals(rtk_vec3_scale(a, t), q16(x * t), q16(y * t), q16(z * t)));
        expect(
            equals(rtk_vec3_lerp(a, b, t), blend(x, b.x, t), blend(y, b.y, t), blend(z, b.z, t)));
    }
}
END_TEST

START_TEST(products_are_rounded_once) {
    rtk_random random = rtk_random_stream(2, 4);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 a = any_vec3(&random);
        rtk_vec3 b = any_vec3(&random);
        exact x = a.x;
        exact y = a.y;
        exact z = a.z;
        expect(rtk_vec3_dot(a, b) == q16(x * b.x + y * b.y + z * b.z));
        expect(equals(rtk_vec3_cross(a, b), q16(y * b.z - z * b.y), q16(z * b.x - x * b.z),
                      q16(x * b.y - y * b.x)));
        rtk_wide factor = any64(&random);
        rtk_wide3 scaled = rtk_vec3_scale_wide(a, factor);
        expect(scaled.x == rtk_wide_mul(a.x, factor) && scaled.y == rtk_wide_mul(a.y, factor) &&
               scaled.z == rtk_wide_mul(a.z, factor));
    }
}
END_TEST

START_TEST(distances_span_the_whole_world) {
    rtk_random random = rtk_random_stream(2, 5);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 a = any_vec3(&random);
        rtk_vec3 b = any_vec3(&random);
        exact x = (exact)a.x - b.x;
        exact y = (exact)a.y - b.y;
        exact z = (exact)a.z - b.z;
        exact square = (exact)a.x * a.x + (exact)a.y * a.y + (exact)a.z * a.z;
        expect(rtk_vec3_length_squared(a) == q16(square));
        expect(is_nearest_root(rtk_vec3_length(a), square));
        expect(rtk_vec3_distance_squared(a, b) == q16(x * x + y * y + z * z));
        expect(is_nearest_root(rtk_vec3_distance(a, b), x * x + y * y + z * z));
    }
}
END_TEST

static int points_along(rtk_vec3 unit, double x, double y, double z) {
    double length = sqrt(x * x + y * y + z * z);
    double scale = length == 0 ? 0 : RTK_ONE / length;
    return fabs(unit.x - x * scale) < 0.501 && fabs(unit.y - y * scale) < 0.501 &&
           fabs(unit.z - z * scale) < 0.501;
}

START_TEST(vectors_of_any_length_normalise) {
    rtk_random random = rtk_random_stream(2, 6);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 a = any_vec3(&random);
        rtk_vec3 b = any_vec3(&random);
        expect(points_along(rtk_vec3_normalize(a), a.x, a.y, a.z));
        expect(points_along(rtk_vec3_direction(a, b), (double)b.x - a.x, (double)b.y - a.y,
                            (double)b.z - a.z));
        expect(points_along(rtk_vec3_direction(a, a), 0, 0, 0));
    }
}
END_TEST

START_TEST(a_lerp_spans_the_whole_range_and_saturates_beyond_it) {
    ck_assert_int_eq(rtk_lerp(RTK_INT(2), RTK_INT(6), RTK_RATIO(1, 4)), RTK_INT(3));
    ck_assert_int_eq(rtk_lerp(RTK_INT(2), RTK_INT(6), RTK_INT(-1)), RTK_INT(-2));
    ck_assert_int_eq(rtk_lerp(RTK_INT(-30000), RTK_INT(30000), RTK_RATIO(3, 4)), RTK_INT(15000));
    ck_assert_int_eq(rtk_lerp(0, RTK_INT(30000), RTK_INT(2)), INT32_MAX);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, constants_are_the_nearest_values);
    tcase_add_test(tests, wide_arithmetic_rounds_and_saturates);
    tcase_add_test(tests, conversions_round_and_saturate);
    tcase_add_test(tests, sums_and_blends_saturate);
    tcase_add_test(tests, products_are_rounded_once);
    tcase_add_test(tests, distances_span_the_whole_world);
    tcase_add_test(tests, vectors_of_any_length_normalise);
    tcase_add_test(tests, a_lerp_spans_the_whole_range_and_saturates_beyond_it);
}
