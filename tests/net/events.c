/* Events in state mode. The first ball is at x = -4, z = -4. */
#include <string.h>

#include <retick/ledger.h>
#include <retick/query.h>

#include "tests/net/rig.h"

enum {
    GAME_EVENT = 31, /* in place of a kind of physics event */
    FAR_AWAY = 100,  /* metres */
};

static rig test;
static rtk_ledger *ledger;
static uint32_t heard[GAME_EVENT + 1][RTK_VERDICT_CANCELLED + 1];
static rtk_id sensor, crate;

static void init_yard(rtk_tick *after_step) {
    memset(heard, 0, sizeof heard);
    rig_init(&test, 1, rough);
    test.def.mode = RTK_MODE_STATE;
    test.def.game.after_step = test.client_def.game.after_step = after_step;
    test.client_def.read_input = idle_script;
}

static void start(void) {
    rig_host(&test);
    assert_ok(rtk_ledger_create(rtk_client_timeline(rig_join(&test)->client), NULL, &ledger));
    rig_start(&test);
}

static void listen(void) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    assert_ok(rtk_ledger_update(ledger, &notices, &count));
    for (uint32_t i = 0; i < count; i++) {
        heard[notices[i].from_game ? GAME_EVENT : notices[i].physics.kind][notices[i].verdict]++;
    }
}

static void play_to(uint64_t frame) {
    while (rig_frame(&test) < frame) {
        rig_round(&test);
        listen();
    }
}

static void finish(void) {
    rig_finish(&test);
    listen();
    rtk_ledger_destroy(ledger);
    rig_destroy(&test);
}

#define assert_heard(kind, predicted, confirmed, cancelled)                                        \
    do {                                                                                           \
        ck_assert_uint_eq(heard[kind][RTK_VERDICT_PREDICTED], (predicted));                        \
        ck_assert_uint_eq(heard[kind][RTK_VERDICT_CONFIRMED], (confirmed));                        \
        ck_assert_uint_eq(heard[kind][RTK_VERDICT_CANCELLED], (cancelled));                        \
    } while (0)

static rtk_pose on_floor(int32_t x, int32_t z) {
    return (rtk_pose){rtk_vec3_make(x * RTK_ONE, RTK_HALF, z * RTK_ONE), rtk_quat_identity()};
}

static void add_sensor_and_crate(int32_t sensor_x, int32_t crate_x) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_box(rtk_vec3_make(RTK_HALF, RTK_HALF, RTK_HALF));
    def.pose = on_floor(crate_x, 0);
    assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, &crate));
    shape = rtk_sphere(RTK_INT(3));
    shape.sensor = true;
    def.properties.type = RTK_BODY_STATIC;
    def.pose = on_floor(sensor_x, 0);
    assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, &sensor));
}

static void score_goals(const rtk_world *world, rtk_frame *frame) {
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_EVENT_SENSOR_ENTER) {
            rtk_frame_emit(frame, (rtk_game_event){.kind = 1});
        }
    }
}

/* From x = 15 the sensor at 40 is in range, and from -4 it is not. */
static void pace_to_and_fro(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    uint64_t now = rtk_frame_number(frame);
    score_goals(world, frame);
    if (now % 40 == 39) {
        rtk_pose pose = on_floor(now / 40 % 2 == 0 ? -4 : 20, -4);
        (void)rtk_body_teleport(world, ((yard_state *)state)->players[0].ball, pose);
    }
}

START_TEST(a_sensor_that_comes_into_range_raises_no_event) {
    init_yard(pace_to_and_fro);
    add_sensor_and_crate(40, 40);
    rtk_world_settings settings = rtk_world_get_settings(test.def.world);
    settings.sleep = _i == 0;
    assert_ok(rtk_world_set_settings(test.def.world, &settings));
    assert_ok(rtk_body_teleport(test.def.world, test.state.players[0].ball, on_floor(20, -4)));
    start();
    play_to(70);
    uint32_t begins = heard[RTK_EVENT_CONTACT_BEGIN][RTK_VERDICT_PREDICTED];
    for (uint64_t frame = 110; frame < 830; frame += 80) {
        play_to(frame);
        uint32_t visitors = 0;
        assert_ok(rtk_sensor_visitors(guest_world(&test.guests[0]), sensor, 0, NULL, 0, &visitors));
        ck_assert_uint_eq(visitors, 1);
    }
    finish();
    assert_heard(RTK_EVENT_SENSOR_ENTER, 1, 1, 0);
    assert_heard(RTK_EVENT_SENSOR_EXIT, 0, 0, 0);
    assert_heard(GAME_EVENT, 1, 1, 0);
    assert_heard(RTK_EVENT_CONTACT_END, 0, 0, 0);
    ck_assert_uint_eq(heard[RTK_EVENT_CONTACT_BEGIN][RTK_VERDICT_PREDICTED], begins);
}
END_TEST

static void score_far_away(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    uint64_t now = rtk_frame_number(frame);
    score_goals(world, frame);
    if (now % 10 == 0) {
        (void)rtk_body_teleport(world, crate, on_floor(now % 20 == 0 ? 40 : 50, 0));
        rtk_frame_emit(frame, (rtk_game_event){.kind = 2, .body = crate});
    }
}

/* The client predicts the events that name the crate, since it runs the same rules. */
START_TEST(a_goal_out_of_sight_is_confirmed_but_nothing_that_names_its_bodies) {
    init_yard(score_far_away);
    add_sensor_and_crate(40, 50);
    test.def.last_frame = (uint64_t)18 * 20;
    start();
    play_to(test.def.last_frame);
    finish();
    assert_heard(GAME_EVENT, 18 + 36, 18, 36);
    assert_heard(RTK_EVENT_SENSOR_ENTER, 0, 0, 0);
}
END_TEST

/* A body that lives for one frame, near the player and far from it. */
static void flash(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    for (int32_t x = 0; x <= FAR_AWAY && world == test.def.world; x += FAR_AWAY) {
        rtk_body_def def = rtk_body_defaults();
        rtk_shape_def shape = rtk_sphere(RTK_HALF);
        rtk_id id = 0;
        def.pose = on_floor(x + 15, 0);
        assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
        rtk_frame_emit(frame, (rtk_game_event){.body = id});
        assert_ok(rtk_body_destroy(world, id));
    }
}

START_TEST(a_body_that_no_update_sees_has_its_events_if_it_was_in_range) {
    init_yard(flash);
    test.def.last_frame = 30;
    start();
    play_to(test.def.last_frame);
    finish();
    assert_heard(GAME_EVENT, 30, 30, 0);
}
END_TEST

static uint32_t flood_frames, flood_size;

static void flood(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    bool flooding = world == test.def.world && rtk_frame_number(frame) < flood_frames;
    for (uint32_t i = 0; flooding && i < flood_size; i++) {
        rtk_frame_emit(frame, (rtk_game_event){.key = UINT64_MAX - i, .value = INT64_MIN + i});
    }
}

START_TEST(a_burst_of_events_waits_for_the_budget_and_the_end_waits_for_it) {
    init_yard(flood);
    flood_frames = 10;
    flood_size = 200;
    test.def.interest.budget = 10000;
    start();
    uint64_t bytes = rig_peer(&test, &test.guests[0]).stats.sent_bytes;
    play_to(UINT64_C(2) * RIG_FPS);
    bytes = rig_peer(&test, &test.guests[0]).stats.sent_bytes - bytes;
    ck_assert_uint_le(bytes / 2, test.def.interest.budget + test.def.interest.budget / 16);
    ck_assert_uint_lt(heard[GAME_EVENT][RTK_VERDICT_CONFIRMED], 1000);
    finish();
    assert_heard(GAME_EVENT, 2000, 2000, 0);
}
END_TEST

START_TEST(a_client_whose_events_can_never_be_sent_is_told_so) {
    init_yard(flood);
    flood_frames = 60;
    flood_size = 5000;
    start();
    play_to(UINT64_C(2) * RIG_FPS);
    ck_assert_int_eq(guest_info(&test.guests[0]).reason, RTK_BUDGET_TOO_SMALL);
    ck_assert_int_eq(test.events.last[RTK_NET_LEFT].reason, RTK_BUDGET_TOO_SMALL);
    finish();
}
END_TEST

START_TEST(a_muted_kind_is_not_sent) {
    init_yard(NULL);
    test.def.interest.muted_kinds = 1U << RTK_EVENT_CONTACT_BEGIN;
    start();
    play_to(UINT64_C(2) * RIG_FPS);
    finish();
    ck_assert_uint_eq(heard[RTK_EVENT_CONTACT_BEGIN][RTK_VERDICT_CONFIRMED], 0);
    ck_assert_uint_eq(heard[RTK_EVENT_BODY_SLEPT][RTK_VERDICT_CONFIRMED], 1 + YARD_CRATES);
}
END_TEST

static void chime(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    (void)state;
    (void)user;
    rtk_frame_emit(frame, (rtk_game_event){.key = rtk_frame_number(frame)});
}

/* By the host's end, by leaving, or by the end of a match that has changed level; in each mode. */
START_TEST(every_prediction_is_settled_when_the_match_is_over) {
    init_yard(chime);
    test.def.mode = (rtk_net_mode)(_i % 2);
    start();
    play_to(RIG_FPS);
    if (_i / 2 == 1) {
        rtk_client_leave(test.guests[0].client);
    } else if (_i / 2 == 2) {
        assert_ok(rtk_host_replace_world(test.host, test.def.world, NULL));
        play_to(UINT64_C(3) * RIG_FPS);
    }
    uint64_t frames = rig_frame(&test);
    finish();
    const uint32_t *chimes = heard[GAME_EVENT];
    ck_assert_uint_gt(chimes[RTK_VERDICT_CANCELLED], 0);
    ck_assert_uint_eq(chimes[RTK_VERDICT_PREDICTED],
                      chimes[RTK_VERDICT_CONFIRMED] + chimes[RTK_VERDICT_CANCELLED]);
    ck_assert(_i / 2 == 1 || chimes[RTK_VERDICT_CONFIRMED] == frames);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_sensor_that_comes_into_range_raises_no_event, 0, 2);
    tcase_add_test(tests, a_goal_out_of_sight_is_confirmed_but_nothing_that_names_its_bodies);
    tcase_add_test(tests, a_body_that_no_update_sees_has_its_events_if_it_was_in_range);
    tcase_add_test(tests, a_burst_of_events_waits_for_the_budget_and_the_end_waits_for_it);
    tcase_add_test(tests, a_client_whose_events_can_never_be_sent_is_told_so);
    tcase_add_test(tests, a_muted_kind_is_not_sent);
    tcase_add_loop_test(tests, every_prediction_is_settled_when_the_match_is_over, 0, 6);
}
