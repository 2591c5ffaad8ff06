#include "tests/support/suite.h"

#include "fixed/arith_high.h"
#include "operands.h"

START_TEST(selections_follow_their_definitions) {
    rtk_random random = rtk_random_stream(1, 1);
    for (int i = 0; i < TRIALS; i++) {
        int64_t a = any64(&random);
        int64_t b = any64(&random);
        int64_t c = any64(&random);
        int64_t low = min64(a, b);
        int64_t high = max64(a, b);
        expect(low <= high && (exact)low + high == (exact)a + b && (low == a || low == b));
        expect(within(c, low, high) == (c >= low && c <= high));
        expect(clamp64(c, low, high) == (c < low ? low : min64(c, high)));
        expect(saturate32(a) == saturated(a, INT32_MAX));
        expect(magnitude64(a) == exact_abs(a));
        expect(a == INT64_MIN || abs64(a) == exact_abs(a));
    }
}
END_TEST

START_TEST(narrow_helpers_agree_with_wide_ones) {
    rtk_random random = rtk_random_stream(1, 2);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 v = any_vec3(&random);
        expect(min32(v.x, v.y) == min64(v.x, v.y) && max32(v.x, v.y) == max64(v.x, v.y));
        expect(v.y > v.z || clamp32(v.x, v.y, v.z) == clamp64(v.x, v.y, v.z));
        expect(((exact)v.x + v.y - wrapping_add32(v.x, v.y)) % ((exact)1 << 32) == 0);
        expect(((exact)v.x - v.y - wrapping_sub32(v.x, v.y)) % ((exact)1 << 32) == 0);
        int bits = (int)rtk_random_below(&random, 63);
        exact product = rounded_up((exact)v.x * v.y, bits);
        expect(exact_abs(product) > INT32_MAX || mul32(v.x, v.y, bits) == product);
    }
}
END_TEST

START_TEST(shifts_wrap_up_and_round_down) {
    rtk_random random = rtk_random_stream(1, 3);
    for (int i = 0; i < TRIALS; i++) {
        int64_t value = any64(&random);
        int bits = (int)rtk_random_below(&random, 63);
        exact unit = (exact)1 << bits;
        expect((value * unit - shift_up(value, bits)) % ((exact)1 << 64) == 0);
        expect(value + unit / 2 > INT64_MAX || shift_down(value, bits) == rounded_up(value, bits));
    }
}
END_TEST

START_TEST(division_rounds_ties_away_from_zero) {
    rtk_random random = rtk_random_stream(1, 4);
    for (int i = 0; i < TRIALS; i++) {
        int64_t a = any64(&random);
        int64_t b = any64(&random);
        if (b > 0 && exact_abs(a) + b / 2 <= INT64_MAX) {
            expect(divide_rounded(a, b) == rounded_away(a, b));
        }
    }
}
END_TEST

START_TEST(bit_searches_find_both_ends) {
    ck_assert_int_eq(bit_length(0), 0);
    for (int high = 0; high < 64; high++) {
        for (int low = 0; low <= high; low++) {
            uint64_t value = UINT64_C(1) << high | UINT64_C(1) << low;
            expect(bit_length(value) == high + 1 && lowest_bit(value) == (uint32_t)low);
        }
    }
}
END_TEST

START_TEST(products_go_through_128_bits_and_saturate) {
    rtk_random random = rtk_random_stream(1, 5);
    for (int i = 0; i < TRIALS; i++) {
        int64_t a = any64(&random);
        int64_t b = any64(&random);
        int64_t c = any64(&random);
        int bits = (int)rtk_random_below(&random, 64);
        exact product = (exact)a * b;
        expect(rtk_mul_shift(a, b, bits) ==
               saturated(rounded_away(product, (exact)1 << bits), INT64_MAX));
        expect(c == 0 || rtk_mul_div(a, b, c) == saturated(rounded_away(product, c), INT64_MAX));
    }
    ck_assert_int_eq(rtk_mul_div(1, 1, 0), INT64_MAX);
    ck_assert_int_eq(rtk_mul_div(-1, 1, 0), -INT64_MAX);
}
END_TEST

static void expect_floor_root(uint64_t value) {
    exact root = rtk_sqrt64(value);
    expect(root * root <= value && (root + 1) * (root + 1) > value);
}

START_TEST(square_roots_round_down) {
    rtk_random random = rtk_random_stream(1, 6);
    for (int i = 0; i < TRIALS; i++) {
        uint64_t side = (uint32_t)any32(&random);
        expect_floor_root((uint64_t)any64(&random));
        expect_floor_root(side * side);
        expect_floor_root(side * side - 1);
    }
}
END_TEST

START_TEST(high_products_round_down_on_every_platform) {
    rtk_random random = rtk_random_stream(1, 9);
    for (int i = 0; i < TRIALS; i++) {
        int64_t a = any64(&random);
        int64_t b = any64(&random);
        exact high = (exact)a * b >> 64;
        expect(mul_high(a, b) == high && portable_mul_high(a, b) == high);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, selections_follow_their_definitions);
    tcase_add_test(tests, narrow_helpers_agree_with_wide_ones);
    tcase_add_test(tests, shifts_wrap_up_and_round_down);
    tcase_add_test(tests, division_rounds_ties_away_from_zero);
    tcase_add_test(tests, bit_searches_find_both_ends);
    tcase_add_test(tests, products_go_through_128_bits_and_saturate);
    tcase_add_test(tests, high_products_round_down_on_every_platform);
    tcase_add_test(tests, square_roots_round_down);
}
