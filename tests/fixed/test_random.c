#include "tests/support/suite.h"

#include <math.h>

#include <retick/fixed.h>

#include "operands.h"

enum {
    BINS = 16
};

/* Chi-squared with 15 degrees of freedom is above 45 less than once in 10,000 times. */
static void assert_even(const int counts[BINS]) {
    double mean = (double)TRIALS / BINS;
    double chi_squared = 0;
    for (int bin = 0; bin < BINS; bin++) {
        chi_squared += (counts[bin] - mean) * (counts[bin] - mean) / mean;
    }
    ck_assert_double_lt(chi_squared, 45);
}

START_TEST(the_generator_is_splitmix64) {
    rtk_random random = {0};
    ck_assert_uint_eq(rtk_random_next(&random), 0xE220A839);
    ck_assert_uint_eq(rtk_random_next(&random), 0x6E789E6A);
    ck_assert_uint_eq(rtk_random_next(&random), 0x06C45D18);
}
END_TEST

START_TEST(neighbouring_streams_are_unrelated) {
    int by_seed[BINS] = {0};
    int by_purpose[BINS] = {0};
    int swapped[BINS] = {0};
    for (uint64_t i = 0; i < TRIALS; i++) {
        rtk_random streams[] = {rtk_random_stream(i, 7), rtk_random_stream(i + 1, 7),
                                rtk_random_stream(i, 8), rtk_random_stream(7, i)};
        uint32_t first = rtk_random_next(&streams[0]);
        by_seed[(first - rtk_random_next(&streams[1])) % BINS]++;
        by_purpose[(first - rtk_random_next(&streams[2])) % BINS]++;
        swapped[(first - rtk_random_next(&streams[3])) % BINS]++;
    }
    assert_even(by_seed);
    assert_even(by_purpose);
    assert_even(swapped);
}
END_TEST

/* With this bound, a remainder would double the lowest third of the values, and a scaling every
 * third value. */
START_TEST(a_large_bound_has_no_bias) {
    const uint32_t bound = UINT32_C(3) << 30;
    rtk_random random = rtk_random_stream(6, 1);
    int lowest_third = 0;
    int every_third = 0;
    for (int i = 0; i < TRIALS; i++) {
        uint32_t value = rtk_random_below(&random, bound);
        expect(value < bound);
        lowest_third += value < bound / 3;
        every_third += value % 3 == 0;
    }
    ck_assert_double_eq_tol((double)lowest_third / TRIALS, 1.0 / 3, 0.005);
    ck_assert_double_eq_tol((double)every_third / TRIALS, 1.0 / 3, 0.005);
    ck_assert_uint_eq(rtk_random_below(&random, 0), 0);
}
END_TEST

START_TEST(ranges_include_both_ends_and_nothing_else) {
    rtk_random random = rtk_random_stream(6, 2);
    int small[BINS] = {0};
    int whole[BINS] = {0};
    for (int i = 0; i < TRIALS; i++) {
        small[rtk_random_between(&random, -8, 7) + 8]++;
        whole[(uint32_t)rtk_random_between(&random, INT32_MIN, INT32_MAX) >> 28]++;
        rtk_vec3 ends = any_vec3(&random);
        int32_t value = rtk_random_between(&random, ends.x, ends.y);
        expect(value == ends.x || (value > ends.x && value <= ends.y));
    }
    assert_even(small);
    assert_even(whole);
}
END_TEST

/* Slices of equal thickness have equal areas of a sphere. */
START_TEST(directions_cover_the_sphere_evenly) {
    rtk_random random = rtk_random_stream(6, 3);
    int slices[BINS] = {0};
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 direction = rtk_random_direction(&random);
        expect(fabs((double)rtk_vec3_length(direction) - RTK_ONE) <= 1);
        slices[(direction.y + RTK_ONE) * BINS / (2 * RTK_ONE + 1)]++;
    }
    assert_even(slices);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_generator_is_splitmix64);
    tcase_add_test(tests, neighbouring_streams_are_unrelated);
    tcase_add_test(tests, a_large_bound_has_no_bias);
    tcase_add_test(tests, ranges_include_both_ends_and_nothing_else);
    tcase_add_test(tests, directions_cover_the_sphere_evenly);
}
