#include <stdlib.h>
#include <string.h>

#include "rink.h"
#include "rollback/observer.h"

enum {
    MAX_SERIAL = 4096,
    HONKS = -1, /* in place of a kind of physics event */
};

static rink game;
static rtk_ledger *ledger;

/* Of the events of the kind under test. */
static struct {
    int kind;
    uint32_t counts[RTK_VERDICT_CANCELLED + 1];
    uint64_t confirmed_frame;
    uint8_t notices[MAX_SERIAL]; /* of all events, by serial */
} heard;

static void start(int kind) {
    memset(&heard, 0, sizeof heard);
    heard.kind = kind;
    rink_start(&game, NULL);
    assert_ok(rtk_ledger_create(game.timeline, NULL, &ledger));
}

static void stop(void) {
    rtk_ledger_destroy(ledger);
    rink_close(&game);
}

/* Every event is predicted first, and gets one verdict after that. */
static void listen_once(void) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    must(rtk_ledger_update(ledger, &notices, &count));
    for (uint32_t i = 0; i < count; i++) {
        const rtk_notice *notice = &notices[i];
        if (notice->serial >= MAX_SERIAL ||
            heard.notices[notice->serial]++ != (notice->verdict == RTK_VERDICT_PREDICTED ? 0 : 1)) {
            ck_abort_msg("event %u is out of order", (unsigned)notice->serial);
        }
        if (heard.kind == (notice->from_game ? HONKS : (int)notice->physics.kind)) {
            heard.counts[notice->verdict]++;
            heard.confirmed_frame =
                notice->verdict == RTK_VERDICT_CONFIRMED ? notice->frame : heard.confirmed_frame;
        }
    }
}

#define assert_heard(predicted, confirmed, cancelled)                                              \
    do {                                                                                           \
        rink_settle(&game);                                                                        \
        listen_once();                                                                             \
        ck_assert_uint_eq(heard.counts[RTK_VERDICT_PREDICTED], (predicted));                       \
        ck_assert_uint_eq(heard.counts[RTK_VERDICT_CONFIRMED], (confirmed));                       \
        ck_assert_uint_eq(heard.counts[RTK_VERDICT_CANCELLED], (cancelled));                       \
    } while (0)

START_TEST(standing_in_a_sensor_through_many_rollbacks_is_one_event) {
    rink_build(&game);
    (void)rink_add(game.world, RTK_BODY_STATIC, (rtk_vec3){0, RTK_ONE, 0}, true);
    start(RTK_EVENT_SENSOR_ENTER);
    rink_set(&game, 0, 0, (rink_input){0});
    rink_advance(&game, 12);
    for (int32_t i = 1; i <= 100; i++) {
        rink_set(&game, 0, 0, (rink_input){.shift = i});
        assert_heard(1, 0, 0);
    }
    ck_assert_uint_eq(rtk_timeline_get_stats(game.timeline).rollbacks, 100);
    rink_confirm_all(&game);
    assert_heard(1, 1, 0);
    stop();
}
END_TEST

/* Seat 0 reaches a wall on its left after 10 frames at 6 m/s. */
static void start_by_a_wall(void) {
    rink_build(&game);
    (void)rink_add(game.world, RTK_BODY_STATIC, (rtk_vec3){RTK_INT(-2), RTK_HALF, 0}, false);
    start(RTK_EVENT_HIT);
    rink_set(&game, 0, 0, (rink_input){0});
}

static void shove(uint64_t frame, int8_t speed) {
    rink_set(&game, frame, 0, (rink_input){.speed = speed});
    rink_set(&game, frame + 1, 0, (rink_input){0});
}

START_TEST(a_hit_that_a_late_input_causes_is_delivered_once) {
    start_by_a_wall();
    rink_advance(&game, 25);
    assert_heard(0, 0, 0);
    shove(2, -6);
    assert_heard(1, 0, 0);
    rink_set(&game, 1, 1, (rink_input){0});
    assert_heard(1, 0, 0);
    rink_confirm_all(&game);
    assert_heard(1, 1, 0);
    stop();
}
END_TEST

START_TEST(a_hit_that_a_late_input_undoes_is_cancelled) {
    start_by_a_wall();
    shove(2, -6);
    rink_advance(&game, 25);
    assert_heard(1, 0, 0);
    shove(2, 0);
    assert_heard(1, 0, 1);
    rink_confirm_all(&game);
    assert_heard(1, 0, 1);
    stop();
}
END_TEST

static void honk(uint64_t frame, bool on) {
    rink_set(&game, frame, 0, (rink_input){.honk = on});
}

static void start_honking(void) {
    rink_build(&game);
    start(HONKS);
    honk(0, false);
    honk(10, true);
    rink_advance(&game, 11);
    assert_heard(1, 0, 0);
}

START_TEST(an_event_that_moves_a_little_is_not_repeated) {
    start_honking();
    honk(10, false);
    honk(13, true);
    assert_heard(1, 0, 0);
    rink_advance(&game, 10);
    rink_confirm_all(&game);
    assert_heard(1, 1, 0);
    ck_assert_uint_eq(heard.confirmed_frame, 13);
    stop();
}
END_TEST

START_TEST(an_event_that_moves_far_is_another) {
    start_honking();
    honk(10, false);
    honk(2, true);
    rink_advance(&game, 10);
    rink_confirm_all(&game);
    assert_heard(2, 1, 1);
    stop();
}
END_TEST

START_TEST(a_second_event_close_by_is_not_lost) {
    start_honking();
    honk(9, true);
    rink_confirm_all(&game);
    assert_heard(2, 2, 0);
    stop();
}
END_TEST

START_TEST(an_unfinished_resimulation_cancels_nothing) {
    start_honking();
    rink_advance(&game, 10);
    rink_set(&game, 1, 1, (rink_input){0});
    assert_ok(rtk_timeline_resimulate(game.timeline, 3, NULL));
    listen_once();
    assert_heard(1, 0, 0);
    stop();
}
END_TEST

START_TEST(a_repair_from_an_earlier_frame_repeats_nothing) {
    start_honking();
    assert_ok(rtk_timeline_confirm(game.timeline, 5));
    blob saved = rink_save(&game);
    rink_confirm_all(&game);
    assert_ok(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, NULL));
    honk(10, true);
    rink_confirm_all(&game);
    assert_heard(1, 1, 0);
    free(saved.bytes);
    stop();
}
END_TEST

START_TEST(an_event_in_doubt_is_cancelled_when_the_match_ends) {
    start_honking();
    honk(10, false);
    rink_confirm_all(&game);
    assert_heard(1, 0, 0);
    assert_ok(rtk_timeline_finish(game.timeline));
    assert_heard(1, 0, 1);
    stop();
}
END_TEST

START_TEST(a_checkpoint_confirms_no_prediction_of_the_frames_that_it_skips) {
    rink other;
    rink_open(&other, NULL);
    rink_advance(&other, 30);
    rink_confirm_all(&other);
    blob saved = rink_save(&other);
    rink_close(&other);
    start_honking();
    assert_ok(rtk_timeline_restore(game.timeline, saved.bytes, saved.size, NULL));
    assert_heard(1, 0, 1);
    free(saved.bytes);
    stop();
}
END_TEST

static void hear_honk_from_host(uint64_t frame) {
    rtk_notice event = {.frame = frame, .from_game = true, .game = {.kind = RINK_HONK}};
    ck_assert(rtk_timeline_confirm_event(game.timeline, &event));
}

START_TEST(only_the_host_confirms_when_the_timeline_defers_to_it) {
    start_honking();
    rtk_timeline_defer_to_host(game.timeline);
    honk(20, true);
    rink_advance(&game, 20);
    rink_confirm_all(&game);
    assert_heard(2, 0, 0);
    hear_honk_from_host(2); /* never predicted */
    assert_heard(3, 1, 0);
    hear_honk_from_host(12);
    assert_heard(3, 2, 0);
    ck_assert_uint_eq(heard.confirmed_frame, 12);
    rtk_timeline_close_events(game.timeline, GAME_EVENTS, 24);
    assert_heard(3, 2, 0);
    rtk_timeline_close_events(game.timeline, GAME_EVENTS, 25);
    assert_heard(3, 2, 1);
    stop();
}
END_TEST

START_TEST(what_the_host_has_confirmed_is_not_predicted_again) {
    start_honking();
    rtk_timeline_defer_to_host(game.timeline);
    assert_ok(rtk_timeline_confirm(game.timeline, 9));
    hear_honk_from_host(8);
    assert_heard(1, 1, 0);
    rink_set(&game, 9, 1, (rink_input){0});
    assert_heard(1, 1, 0);
    assert_ok(rtk_timeline_finish(game.timeline));
    assert_heard(1, 1, 0);
    stop();
}
END_TEST

enum {
    SALVO = 10000,
    SALVO_FRAMES = 8,
};

static void fire_salvo(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    (void)state;
    (void)user;
    for (int64_t i = 0; i < SALVO; i++) {
        rtk_frame_emit(frame, (rtk_game_event){.key = 1, .value = i});
    }
}

/* Comparing each with each would take ten billion steps for every rollback. */
START_TEST(many_events_with_one_key_keep_their_serial_numbers) {
    rtk_timeline_def def = rink_defaults();
    def.game.tick = fire_salvo;
    def.game.after_step = NULL;
    rink_open(&game, &def);
    assert_ok(rtk_ledger_create(game.timeline, &(rtk_ledger_def){.tolerance = 4}, &ledger));
    rink_advance(&game, SALVO_FRAMES);
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    for (int round = 0; round < 4; round++) {
        assert_ok(rtk_ledger_update(ledger, &notices, &count));
        ck_assert_uint_eq(count, round == 0 ? SALVO * SALVO_FRAMES : 0);
        assert_ok(rtk_timeline_invalidate(game.timeline, 0));
        rink_settle(&game);
    }
    rink_confirm_all(&game);
    assert_ok(rtk_ledger_update(ledger, &notices, &count));
    uint32_t right = 0;
    for (uint32_t i = 0; i < count; i++) {
        right += notices[i].verdict == RTK_VERDICT_CONFIRMED && notices[i].serial == i + 1 &&
                 notices[i].game.value == i % SALVO;
    }
    ck_assert(count == SALVO * SALVO_FRAMES && right == count);
    stop();
}
END_TEST

static uint32_t confirmed_events(int kind, uint32_t lag) {
    rink_build(&game);
    start(kind);
    for (uint32_t frame = 0; frame < 300; frame++) {
        rink_play_late(&game, 1, lag);
        listen_once();
    }
    rink_catch_up(&game);
    listen_once();
    stop();
    return heard.counts[RTK_VERDICT_CONFIRMED];
}

START_TEST(the_confirmed_events_are_those_of_a_match_without_lag) {
    const int kinds[] = {HONKS, RTK_EVENT_HIT, RTK_EVENT_CONTACT_BEGIN, RTK_EVENT_CONTACT_END};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        uint32_t expected = confirmed_events(kinds[i], 1);
        ck_assert_uint_gt(expected, 0);
        ck_assert_uint_eq(confirmed_events(kinds[i], 9), expected);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, standing_in_a_sensor_through_many_rollbacks_is_one_event);
    tcase_add_test(tests, a_hit_that_a_late_input_causes_is_delivered_once);
    tcase_add_test(tests, a_hit_that_a_late_input_undoes_is_cancelled);
    tcase_add_test(tests, an_event_that_moves_a_little_is_not_repeated);
    tcase_add_test(tests, an_event_that_moves_far_is_another);
    tcase_add_test(tests, a_second_event_close_by_is_not_lost);
    tcase_add_test(tests, an_unfinished_resimulation_cancels_nothing);
    tcase_add_test(tests, a_repair_from_an_earlier_frame_repeats_nothing);
    tcase_add_test(tests, an_event_in_doubt_is_cancelled_when_the_match_ends);
    tcase_add_test(tests, a_checkpoint_confirms_no_prediction_of_the_frames_that_it_skips);
    tcase_add_test(tests, only_the_host_confirms_when_the_timeline_defers_to_it);
    tcase_add_test(tests, what_the_host_has_confirmed_is_not_predicted_again);
    tcase_add_test(tests, many_events_with_one_key_keep_their_serial_numbers);
    tcase_add_test(tests, the_confirmed_events_are_those_of_a_match_without_lag);
}
