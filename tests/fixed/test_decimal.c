#include "tests/support/suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <retick/fixed.h>

#include "operands.h"

static rtk_status parse(const char *text, uint32_t bits, int64_t *value) {
    return rtk_decimal_parse(text, strlen(text), bits, value);
}

static int64_t parsed(const char *text, uint32_t bits) {
    int64_t value = 0;
    expect(parse(text, bits, &value) == RTK_OK);
    return value;
}

START_TEST(numbers_parse_as_people_write_them) {
    ck_assert_int_eq(parsed(".5", 16), RTK_HALF);
    ck_assert_int_eq(parsed("5.", 16), RTK_INT(5));
    ck_assert_int_eq(parsed("+1", 16), RTK_ONE);
    ck_assert_int_eq(parsed("-0", 16), 0);
    ck_assert_int_eq(parsed("1e3", 16), RTK_INT(1000));
    ck_assert_int_eq(parsed("-25E-2", 16), RTK_MILLI(-250));
    ck_assert_int_eq(parsed("0.0000000000000000000000000000000015e+33", 16), RTK_MILLI(1500));
    ck_assert_int_eq(parsed("000000000000000000000000000000000007", 0), 7);
    ck_assert_int_eq(parsed("0e99999999999999999999999999", 30), 0);
    ck_assert_int_eq(parsed("9e-99999999999999999999999999", 30), 0);
}
END_TEST

START_TEST(the_last_of_many_digits_decides_a_tie) {
    ck_assert_int_eq(parsed("0.00000762939453125", 16), 1);
    ck_assert_int_eq(parsed("-0.00000762939453125", 16), -1);
    ck_assert_int_eq(parsed("0.0000076293945312499999999999999999999999", 16), 0);
    ck_assert_int_eq(parsed("0.0000000004656612873077392578125", 30), 1);
    ck_assert_int_eq(parsed("0.0000000004656612873077392578124", 30), 0);
}
END_TEST

START_TEST(other_text_is_refused_and_changes_nothing) {
    const char *texts[] = {"",    "-",   ".",   "e3",  "1e",   "1e+", "1,5",   " 1",  "1 ",
                           "+-1", "--1", "nan", "0x1", "1..2", "1m",  "1e1.5", "\xB9"};
    int64_t value = 42;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        ck_assert_int_eq(parse(texts[i], 16, &value), RTK_BAD_NUMBER);
    }
    ck_assert_int_eq(parse("1", 31, &value), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_decimal_parse(NULL, 0, 16, &value), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(value, 42);
}
END_TEST

START_TEST(the_limits_are_exact) {
    int64_t value = 0;
    ck_assert_int_eq(parsed("9223372036854775807.4", 0), INT64_MAX);
    ck_assert_int_eq(parsed("-9223372036854775808", 0), INT64_MIN);
    ck_assert_int_eq(parse("9223372036854775807.5", 0, &value), RTK_NUMBER_TOO_LARGE);
    ck_assert_int_eq(parse("-9223372036854775809", 0, &value), RTK_NUMBER_TOO_LARGE);
    ck_assert_int_eq(parse("1e99999999999999999999999", 16, &value), RTK_NUMBER_TOO_LARGE);

    fix16_t narrow = 0;
    assert_ok(rtk_fix16_parse("-32768", &narrow));
    ck_assert_int_eq(rtk_fix16_parse("-32768.5", &narrow), RTK_NUMBER_TOO_LARGE);
    ck_assert_int_eq(rtk_fix16_parse("32768", &narrow), RTK_NUMBER_TOO_LARGE);
    ck_assert_int_eq(rtk_fix16_parse("one", &narrow), RTK_BAD_NUMBER);
    ck_assert_int_eq(rtk_fix16_parse(NULL, &narrow), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(narrow, INT32_MIN);
}
END_TEST

START_TEST(parsing_agrees_with_exact_division) {
    rtk_random random = rtk_random_stream(5, 1);
    for (int i = 0; i < TRIALS; i++) {
        int64_t digits = any64(&random);
        uint32_t places = rtk_random_below(&random, 30);
        uint32_t bits = rtk_random_below(&random, RTK_DECIMAL_MAX_BITS + 1);
        exact divisor = 1;
        for (uint32_t place = 0; place < places; place++) {
            divisor *= 10;
        }
        exact wanted = rounded_away(digits * ((exact)1 << bits), divisor);
        char text[64];
        snprintf(text, sizeof text, "%" PRId64 "e-%" PRIu32, digits, places);
        int64_t value = 0;
        rtk_status status = parse(text, bits, &value);
        expect(wanted < INT64_MIN || wanted > INT64_MAX ? status == RTK_NUMBER_TOO_LARGE
                                                        : status == RTK_OK && value == wanted);
    }
}
END_TEST

START_TEST(printing_is_short) {
    const struct {
        int64_t value;
        uint32_t bits;
        const char *text;
    } cases[] = {
        {0, 16, "0"},
        {RTK_MILLI(100), 16, "0.1"},
        {RTK_MILLI(-9810), 16, "-9.81"},
        {RTK_INT(1000), 16, "1000"},
        {-1, 16, "-0.00002"},
        {INT64_MIN, 0, "-9223372036854775808"},
        {1, 31, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rtk_decimal printed = rtk_decimal_print(cases[i].value, cases[i].bits);
        ck_assert_str_eq(printed.text, cases[i].text);
    }
}
END_TEST

START_TEST(what_is_printed_parses_back) {
    rtk_random random = rtk_random_stream(5, 2);
    for (int i = 0; i < TRIALS; i++) {
        int64_t value = any64(&random);
        uint32_t bits = rtk_random_below(&random, RTK_DECIMAL_MAX_BITS + 1);
        expect(parsed(rtk_decimal_print(value, bits).text, bits) == value);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, numbers_parse_as_people_write_them);
    tcase_add_test(tests, the_last_of_many_digits_decides_a_tie);
    tcase_add_test(tests, other_text_is_refused_and_changes_nothing);
    tcase_add_test(tests, the_limits_are_exact);
    tcase_add_test(tests, parsing_agrees_with_exact_division);
    tcase_add_test(tests, printing_is_short);
    tcase_add_test(tests, what_is_printed_parses_back);
}
