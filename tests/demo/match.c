#include "tests/demo/match.h"

void give(struct offline *match, rtk_seat seat, const struct input *input) {
    uint64_t present = rtk_timeline_get_frames(match->timeline).present;
    if (rtk_timeline_set_input(match->timeline, present, seat, input) != RTK_OK) {
        ck_abort_msg("an input was refused");
    }
}

void run(struct offline *match, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (rtk_timeline_advance(match->timeline) != RTK_OK) {
            ck_abort_msg("a frame failed");
        }
    }
}

static void wrong_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    rtk_random random = rtk_random_stream(frame, (uint64_t)seat);
    struct input *wrong = input;
    wrong->x = (int8_t)rtk_random_between(&random, INT8_MIN, INT8_MAX);
    wrong->z = (int8_t)rtk_random_between(&random, INT8_MIN, INT8_MAX);
    wrong->throttle = (int8_t)rtk_random_between(&random, INT8_MIN, INT8_MAX);
    wrong->jump = rtk_random_below(&random, 4) == 0;
    wrong->dash = rtk_random_below(&random, 4) == 0;
    wrong->boost = rtk_random_below(&random, 2) == 0;
}

rtk_sync_test *start_sync_test(const struct offline *match, uint32_t depth) {
    rtk_sync_test_def def = rtk_sync_test_defaults();
    def.depth = depth;
    def.wrong_input = wrong_input;
    rtk_sync_test *test = NULL;
    assert_ok(rtk_sync_test_create(match->timeline, &def, &test));
    return test;
}

void finish_sync_test(const struct offline *match, rtk_sync_test *test, uint32_t depth) {
    rtk_sync_test_report report;
    assert_ok(rtk_sync_test_result(test, &report));
    ck_assert_uint_ge(report.frames + depth, rtk_timeline_get_frames(match->timeline).present);
    rtk_sync_test_destroy(test);
}
