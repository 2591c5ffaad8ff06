#include <string.h>

#include <retick/random.h>

#include "net/client/clock_sync.h"
#include "net/wire/input_log.h"
#include "net/wire/serial.h"
#include "tests/support/suite.h"

static const rtk_allocator heap = {0};

static bit_reader read_back(bit_writer *writer) {
    return (bit_reader){.data = writer->data, .size = rtk_finish_writing(writer)};
}

START_TEST(bits_lie_lowest_first_whatever_the_byte_order) {
    uint8_t bytes[3];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
    rtk_put_bits(&writer, 5, 3);
    rtk_put_bits(&writer, 0x1234, 16);
    ck_assert_uint_eq(rtk_finish_writing(&writer), 3);
    ck_assert_mem_eq(bytes, "\xA5\x91\x00", 3);
}
END_TEST

START_TEST(numbers_of_every_size_come_back) {
    for (uint32_t order = 0; order < 20; order++) {
        for (uint32_t shift = 0; shift < 64; shift++) {
            uint8_t bytes[64];
            bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
            rtk_put_number(&writer, UINT64_MAX >> shift, order);
            put_signed(&writer, -(INT64_MAX >> shift), order);
            bit_reader reader = read_back(&writer);
            ck_assert_uint_eq(rtk_get_number(&reader, order), UINT64_MAX >> shift);
            ck_assert_int_eq(get_signed(&reader, order, INT64_MAX), -(INT64_MAX >> shift));
            ck_assert(read_exactly(&reader));
        }
    }
}
END_TEST

START_TEST(running_off_either_end_fails_and_sticks) {
    uint8_t bytes[32];
    bit_writer writer = {.data = bytes, .capacity = 1};
    rtk_put_bits(&writer, 0, 9);
    put_flag(&writer, true);
    ck_assert(writer.failed);
    ck_assert_uint_eq(writer.position, 0);

    memset(bytes, 0xFF, sizeof bytes);
    bit_reader reader = {.data = bytes, .size = sizeof bytes};
    ck_assert_uint_eq(rtk_get_number(&reader, 0), 0);
    ck_assert(reader.failed);
    ck_assert(!get_flag(&reader));
}
END_TEST

START_TEST(a_counter_is_restored_across_its_wrap) {
    ck_assert_int_eq(nearest_serial(65530, 3, 16), 65539);
    ck_assert_int_eq(nearest_serial(65539, 65530, 16), 65530);
    ck_assert_int_eq(nearest_serial(2, 255, 8), -1);
}
END_TEST

static void fill_randomly(input_log *log, rtk_random *random, uint32_t frames, uint32_t calm) {
    uint8_t slot[4] = {1};
    for (uint32_t i = 0; i < frames; i++) {
        if (rtk_random_below(random, calm) == 0) {
            slot[1 + rtk_random_below(random, 3)] = (uint8_t)rtk_random_next(random);
        }
        rtk_log_append(log, 0, rtk_random_below(random, 50) == 0 ? NULL : slot);
    }
}

START_TEST(a_run_of_inputs_comes_back_and_fits_its_bound) {
    input_log log;
    ck_assert(rtk_log_init(&log, &heap, 1, 3));
    rtk_random random = rtk_random_stream(1, 0);
    for (uint32_t round = 0; round < 200; round++) {
        uint8_t bytes[201];
        uint64_t from = log.end[0];
        uint32_t count = rtk_log_frames_in(&log, sizeof bytes - 1);
        fill_randomly(&log, &random, count, 1 + round % 20);
        bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
        rtk_log_write(&log, 0, from, count, log_slot(&log, 0, from - 1), &writer);
        ck_assert(!writer.failed);

        bit_reader reader = read_back(&writer);
        run_reader run;
        rtk_run_begin(&run, &reader, log.slot_size, count, log_slot(&log, 0, from - 1));
        while (rtk_run_next(&run)) {
            ck_assert_mem_eq(run.slot, log_slot(&log, 0, from++), log.slot_size);
        }
        ck_assert(read_exactly(&reader));
        ck_assert_uint_eq(from, log.end[0]);
    }
    rtk_log_free(&log, &heap);
}
END_TEST

START_TEST(an_unchanged_input_costs_one_bit_however_long) {
    input_log log;
    ck_assert(rtk_log_init(&log, &heap, 1, 2));
    for (uint32_t i = 0; i < 100; i++) {
        rtk_log_append(&log, 0, (const uint8_t[]){1, 2, 3});
    }
    uint8_t bytes[8];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
    rtk_log_write(&log, 0, 1, 99, log_slot(&log, 0, 0), &writer);
    ck_assert_uint_eq(writer.position, 1);
    rtk_log_free(&log, &heap);
}
END_TEST

START_TEST(the_margin_grows_with_loss) {
    const clock_sync clock = {0};
    ticks least = rtk_clock_sync_margin(&clock, 0);
    ck_assert_int_lt(least, TICK / 4);
    ck_assert_int_eq((rtk_clock_sync_margin(&clock, 50000) - least + TICK / 2) / TICK, 1);
    ck_assert_int_eq((rtk_clock_sync_margin(&clock, 200000) - least + TICK / 2) / TICK, 3);
    ck_assert_int_eq(rtk_clock_sync_margin(&clock, 1000000) - least, 8 * TICK);
}
END_TEST

START_TEST(the_clock_follows_a_small_change_gently_and_never_overshoots) {
    clock_sync clock = {0};
    for (ticks local = TICK; local < 400 * TICK; local += TICK) {
        ticks trip = local < 100 * TICK ? 3 * TICK : 7 * TICK;
        ticks before = clock.position;
        rtk_clock_sync_observe(&clock, local, local + trip);
        rtk_clock_sync_advance(&clock, local, 0);
        if (local > 10 * TICK) {
            ck_assert_int_ge(clock.position - before, TICK);
            ck_assert_int_le(clock.position - before, TICK + TICK / 20);
        }
    }
    ck_assert_int_eq(clock.position - clock.local, 7 * TICK);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bits_lie_lowest_first_whatever_the_byte_order);
    tcase_add_test(tests, numbers_of_every_size_come_back);
    tcase_add_test(tests, running_off_either_end_fails_and_sticks);
    tcase_add_test(tests, a_counter_is_restored_across_its_wrap);
    tcase_add_test(tests, a_run_of_inputs_comes_back_and_fits_its_bound);
    tcase_add_test(tests, an_unchanged_input_costs_one_bit_however_long);
    tcase_add_test(tests, the_margin_grows_with_loss);
    tcase_add_test(tests, the_clock_follows_a_small_change_gently_and_never_overshoots);
}
