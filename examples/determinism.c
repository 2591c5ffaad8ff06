/* A game's own determinism suite, under Check.
 *
 * Run with a file name to check this platform against another: the first run writes a trace there,
 * and later runs, on any machine, compare themselves with it. */
#include <stdio.h>
#include <stdlib.h>

#include <check.h>

#include <retick/fixed.h>
#include <retick/rollback.h>

enum {
    FRAMES = 300,
    BALLS = 8,
    MAX_TRACE_SIZE = 1 << 20,
};

#define assert_ok(call) ck_assert_int_eq((call), RTK_OK)

/* The game: a button drops a ball at a random place, and takes away the oldest. */

typedef struct buttons {
    bool drop;
} buttons;

typedef struct match {
    rtk_id balls[BALLS];
    uint32_t dropped;
    rtk_random random;
} match;

static const rtk_field button_members[] = {RTK_FIELD(buttons, drop, RTK_FIELD_BOOL)};
static const rtk_fields button_fields = RTK_FIELDS(buttons, button_members);

static const rtk_field match_members[] = {
    RTK_ARRAY_FIELD(match, balls, RTK_FIELD_ID),
    RTK_FIELD(match, dropped, RTK_FIELD_U32),
    RTK_FIELD(match, random.state, RTK_FIELD_U64),
};
static const rtk_fields match_fields = RTK_FIELDS(match, match_members);

static void drop_ball(rtk_world *world, match *game, rtk_random *random) {
    rtk_id *ball = &game->balls[game->dropped++ % BALLS];
    rtk_body_def def = rtk_body_defaults();
    def.pose.position = rtk_random_direction(random);
    def.pose.position.y = RTK_INT(3);
    rtk_shape_def sphere = rtk_sphere(RTK_HALF);
    rtk_body_destroy(world, *ball);
    rtk_body_create(world, &def, &sphere, 1, ball);
}

/* Given a stream as `user`, it makes the classic mistake: that stream is not rolled back. */
static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    match *game = state;
    const buttons *input = rtk_frame_input(frame, 0);
    if (input != NULL && input->drop) {
        drop_ball(world, game, user != NULL ? user : &game->random);
    }
}

static rtk_timeline *start_match(match *game, void *user) {
    rtk_timeline_def def = rtk_timeline_defaults();
    assert_ok(rtk_world_create(NULL, &def.world));
    rtk_body_def floor = rtk_body_defaults();
    floor.properties.type = RTK_BODY_STATIC;
    rtk_shape_def slab = rtk_box(rtk_vec3_make(RTK_INT(50), RTK_ONE, RTK_INT(50)));
    assert_ok(rtk_body_create(def.world, &floor, &slab, 1, NULL));

    *game = (match){.random = rtk_random_stream(1, 0)};
    def.game = (rtk_game){
        .tick = tick, .state = &match_fields, .input = &button_fields, .seats = 1, .user = user};
    def.state = game;
    def.depth = 0;
    rtk_timeline *timeline = NULL;
    assert_ok(rtk_timeline_create(&def, &timeline));
    return timeline;
}

static void play(rtk_timeline *timeline) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        buttons input = {.drop = frame % 20 == 10};
        assert_ok(rtk_timeline_submit(timeline, 0, &input, NULL));
        assert_ok(rtk_timeline_advance(timeline));
    }
}

static void end_match(rtk_timeline *timeline) {
    rtk_world *world = rtk_timeline_world(timeline);
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(world);
}

/* The suite. */

static const char *trace_path;

static rtk_status run_sync_test(void *user, rtk_sync_test_report *report) {
    match game;
    rtk_timeline *timeline = start_match(&game, user);
    rtk_sync_test *test = NULL;
    assert_ok(rtk_sync_test_create(timeline, NULL, &test));
    play(timeline);
    rtk_status status = rtk_sync_test_result(test, report);
    rtk_sync_test_destroy(test);
    end_match(timeline);
    return status;
}

START_TEST(the_game_survives_rollback) {
    rtk_sync_test_report report;
    ck_assert_msg(run_sync_test(NULL, &report) == RTK_OK, "%s", report.first.message);
}
END_TEST

START_TEST(a_stream_outside_the_state_is_caught) {
    rtk_random stray = rtk_random_stream(1, 0);
    rtk_sync_test_report report;
    ck_assert_int_eq(run_sync_test(&stray, &report), RTK_DESYNC);
    ck_assert_uint_eq(report.first.frame, 11);
    printf("As it should, the sync test says: %s\n", report.first.message);
}
END_TEST

static void compare_with_file(FILE *file, const rtk_recorder *recorder) {
    static uint8_t golden[MAX_TRACE_SIZE];
    rtk_compare_def def = rtk_compare_defaults();
    def.a = golden;
    def.a_size = fread(golden, 1, sizeof golden, file);
    def.b = rtk_recorder_bytes(recorder, &def.b_size);
    rtk_mismatch mismatch;
    rtk_error error;
    ck_assert_msg(rtk_compare(&def, &mismatch, &error) == RTK_OK, "%s", error.message);
    ck_assert_msg(!mismatch.found, "%s", mismatch.message);
}

START_TEST(this_platform_matches_the_trace) {
    FILE *file = fopen(trace_path, "rb");
    rtk_recorder_def def = rtk_trace_defaults();
    def.path = file == NULL ? trace_path : NULL;
    match game;
    rtk_timeline *timeline = start_match(&game, NULL);
    rtk_recorder *recorder = NULL;
    assert_ok(rtk_recorder_create(timeline, &def, &recorder));
    play(timeline);
    assert_ok(rtk_recorder_finish(recorder));
    if (file != NULL) {
        compare_with_file(file, recorder);
        fclose(file);
    } else {
        printf("Wrote %s.\n", trace_path);
    }
    rtk_recorder_destroy(recorder);
    end_match(timeline);
}
END_TEST

int main(int argc, char **argv) {
    TCase *tests = tcase_create("determinism");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, the_game_survives_rollback);
    tcase_add_test(tests, a_stream_outside_the_state_is_caught);
    if (argc > 1) {
        trace_path = argv[1];
        tcase_add_test(tests, this_platform_matches_the_trace);
    }
    Suite *suite = suite_create("my game");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
