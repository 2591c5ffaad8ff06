#include <stdlib.h>
#include <string.h>

#include "chaos.h"
#include "rink.h"

enum {
    TICK_US = 16667,
    RENDER_US = 6944, /* 144 a second */
    SMOOTHING_US = 150000,
    MAX_BODIES = 256,
};

static rink game;
static rtk_view *view;
static uint64_t now_us;

static void show(fix16_t fraction) {
    must(rtk_view_update(view, fraction, now_us));
}

static void start(void) {
    now_us = 0;
    rink_open(&game, NULL);
    assert_ok(rtk_view_create(game.timeline, NULL, &view));
    rink_set(&game, 0, 0, (rink_input){.speed = -6});
    rink_advance(&game, 10);
    show(0);
}

static void stop(void) {
    rtk_view_destroy(view);
    rink_close(&game);
}

static rtk_vec3 drawn_ball(void) {
    return rtk_view_pose(view, game.state.balls[0]).position;
}

static rtk_vec3 true_ball(void) {
    rtk_pose pose;
    must(rtk_body_get_pose(game.world, game.state.balls[0], &pose));
    return pose.position;
}

static uint32_t news_of(rtk_id body) {
    uint32_t count = 0;
    const rtk_view_change *changes = rtk_view_changes(view, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (changes[i].body == body) {
            return changes[i].flags;
        }
    }
    return 0;
}

static rtk_vec3 render_next(void) {
    uint64_t ticks = now_us / TICK_US;
    now_us += RENDER_US;
    rink_advance(&game, (uint32_t)(now_us / TICK_US - ticks));
    show((fix16_t)(now_us % TICK_US * RTK_ONE / TICK_US));
    return drawn_ball();
}

static void shift_in_the_past(fix16_t distance) {
    rink_set(&game, 4, 0, (rink_input){.speed = -6, .shift = distance});
    rink_settle(&game);
}

START_TEST(a_correction_fades_while_the_motion_stays_even) {
    start();
    rtk_vec3 last = render_next();
    shift_in_the_past(RTK_HALF);
    const fix16_t stride = RTK_RATIO(6 * RENDER_US, 1000000);
    for (uint32_t rendered = 1; rendered <= 40; rendered++) {
        rtk_vec3 drawn = render_next();
        bool fading = rendered * RENDER_US < SMOOTHING_US - RENDER_US;
        ck_assert_int_le(abs(last.x - drawn.x - stride), RTK_MILLI(1));
        ck_assert_int_ge(drawn.z - last.z, fading ? 1 : 0);
        ck_assert_int_le(drawn.z - last.z, RTK_MILLI(47));
        ck_assert(fading ? drawn.z < RTK_HALF : drawn.z > RTK_MILLI(498));
        ck_assert_uint_eq(news_of(game.state.balls[0]),
                          rendered == 1 ? RTK_VIEW_CORRECTED | RTK_VIEW_RESIMULATED : 0);
        last = drawn;
    }
    ck_assert_int_eq(last.z, true_ball().z);
    stop();
}
END_TEST

START_TEST(a_correction_during_a_fade_does_not_jump) {
    start();
    shift_in_the_past(RTK_HALF);
    for (uint32_t i = 0; i < 4; i++) {
        (void)render_next();
    }
    rtk_pose before = rtk_view_pose(view, game.state.balls[0]);
    rink_set(&game, 6, 0, (rink_input){.speed = 5, .shift = -RTK_ONE});
    rink_settle(&game);
    show((fix16_t)(now_us % TICK_US * RTK_ONE / TICK_US));
    ck_assert_int_le(rtk_vec3_distance(drawn_ball(), before.position), 2);
    stop();
}
END_TEST

START_TEST(a_teleport_snaps) {
    start();
    shift_in_the_past(RTK_HALF);
    rink_set(&game, 10, 0, (rink_input){.go_home = true});
    rink_advance(&game, 1);
    show(RTK_MILLI(100));
    ck_assert_int_eq(rtk_vec3_distance(drawn_ball(), true_ball()), 0);
    ck_assert(news_of(game.state.balls[0]) & RTK_VIEW_TELEPORTED);
    stop();
}
END_TEST

START_TEST(a_late_teleport_and_a_long_correction_snap) {
    start();
    rink_set(&game, 8, 0, (rink_input){.speed = -6, .go_home = true});
    rink_settle(&game);
    show(RTK_ONE);
    ck_assert_int_eq(rtk_vec3_distance(drawn_ball(), true_ball()), 0);
    rink_set(&game, 9, 0, (rink_input){.shift = RTK_INT(5)});
    rink_settle(&game);
    show(RTK_ONE);
    ck_assert_int_eq(rtk_vec3_distance(drawn_ball(), true_ball()), 0);
    stop();
}
END_TEST

static uint32_t news_after_crate(uint8_t tag, rtk_id crate) {
    rink_set(&game, 5, 0, (rink_input){.speed = -6, .crate = tag});
    rink_settle(&game);
    show(0);
    return news_of(crate) & ~(uint32_t)RTK_VIEW_RESIMULATED;
}

START_TEST(bodies_appear_are_replaced_and_vanish) {
    start();
    ck_assert_uint_eq(news_of(game.state.balls[0]), RTK_VIEW_APPEARED);
    rtk_id crate = rtk_world_next_id(game.world, 0);
    rtk_pose pose;
    rtk_id ids[3];
    ck_assert_uint_eq(news_after_crate(1, crate), RTK_VIEW_APPEARED);
    ck_assert(rtk_view_bodies(view, ids, 3) == 3 && ids[2] == crate);
    ck_assert_uint_eq(news_after_crate(1, crate), 0);
    ck_assert_uint_eq(news_after_crate(2, crate), RTK_VIEW_REPLACED);
    ck_assert_uint_eq(news_after_crate(0, crate), RTK_VIEW_VANISHED);
    ck_assert_int_eq(rtk_view_get_pose(view, crate, &pose), RTK_UNKNOWN_BODY);
    ck_assert_uint_eq(rtk_view_bodies(view, NULL, 0), 2);
    stop();
}
END_TEST

START_TEST(the_view_does_not_go_back_during_a_resimulation) {
    start();
    rtk_vec3 before = drawn_ball();
    rink_set(&game, 1, 0, (rink_input){.speed = 9});
    for (uint64_t frame = 2; frame <= 10; frame++) {
        assert_ok(rtk_timeline_resimulate(game.timeline, 1, NULL));
        assert_ok(rtk_timeline_confirm(game.timeline, frame));
        show(0);
        ck_assert_int_le(rtk_vec3_distance(drawn_ball(), before), 2);
    }
    now_us += SMOOTHING_US;
    show(RTK_ONE);
    ck_assert_int_eq(rtk_vec3_distance(drawn_ball(), true_ball()), 0);
    stop();
}
END_TEST

START_TEST(a_new_level_replaces_every_body) {
    start();
    rink_confirm_all(&game);
    rink level;
    rink_build(&level);
    rtk_id floor = 0;
    ck_assert_uint_eq(rtk_world_bodies(level.world, &floor, 1), 1);
    assert_ok(rtk_timeline_replace(game.timeline, level.world, NULL));
    rink_settle(&game);
    show(0);
    ck_assert_uint_eq(news_of(floor), RTK_VIEW_REPLACED);
    ck_assert_uint_eq(news_of(game.state.balls[0]), RTK_VIEW_VANISHED);
    rink_close(&level);
    stop();
}
END_TEST

static void check_view_is_world(void) {
    rtk_id ids[MAX_BODIES];
    uint32_t count = rtk_world_bodies(game.world, ids, MAX_BODIES);
    for (uint32_t i = 0; i < count; i++) {
        rtk_pose drawn;
        rtk_pose pose;
        must(rtk_view_get_pose(view, ids[i], &drawn));
        must(rtk_body_get_pose(game.world, ids[i], &pose));
        if (memcmp(&drawn, &pose, sizeof pose) != 0) {
            ck_abort_msg("a body is drawn where it is not");
        }
    }
    ck_assert_uint_eq(rtk_view_bodies(view, NULL, 0), count);
}

START_TEST(smoothing_on_or_off_changes_no_hash) {
    rink_open(&game, NULL);
    assert_ok(rtk_view_create(game.timeline, NULL, &view));
    rtk_view_set_smoothing(view, _i == 0 ? 0 : SMOOTHING_US);
    for (uint32_t frame = 0; frame < 200; frame++) {
        rink_play_late(&game, 1, 7);
        now_us += TICK_US;
        show(RTK_ONE);
        if (_i == 0) {
            check_view_is_world();
        }
    }
    rink_catch_up(&game);
    ck_assert(rink_hash(&game) == rink_script_hash(200));
    stop();
}
END_TEST

static int32_t bodies_gained(void) {
    uint32_t count = 0;
    const rtk_view_change *changes = rtk_view_changes(view, &count);
    int32_t gained = 0;
    for (uint32_t i = 0; i < count; i++) {
        gained += changes[i].flags == RTK_VIEW_APPEARED;
        gained -= changes[i].flags == RTK_VIEW_VANISHED;
    }
    return gained;
}

/* Changes the past, and leaves the correction at any stage. Sometimes it drops a frame. */
static void meddle(rtk_random *dice) {
    rtk_timeline_frames frames = rink_frames(&game);
    uint32_t open = (uint32_t)(frames.present - frames.confirmed);
    uint64_t frame = frames.confirmed + rtk_random_below(dice, open);
    must(rtk_timeline_set_input(game.timeline, frame, 0, &(chaos_input){rtk_random_next(dice)}));
    must(rtk_timeline_resimulate(game.timeline, rtk_random_below(dice, 8), NULL));
    if (open > 6) {
        must(rtk_timeline_confirm(game.timeline, frame));
    } else if (open > 0 && rtk_random_below(dice, 8) == 0) {
        must(rtk_timeline_rewind(game.timeline, frames.present - 1));
    }
}

START_TEST(the_view_follows_a_random_match) {
    chaos_state state;
    rtk_random dice = rtk_random_stream((uint64_t)_i, 0);
    rtk_timeline_def def = rtk_timeline_defaults();
    game = (rink){.world = chaos_world((uint64_t)_i, &state)};
    def.game = chaos_game();
    def.world = game.world;
    def.state = &state;
    assert_ok(rtk_timeline_create(&def, &game.timeline));
    assert_ok(rtk_view_create(game.timeline, NULL, &view));
    rtk_view_set_smoothing(view, 0);
    int32_t known = 0;
    for (uint32_t round = 0; round < 150; round++) {
        rink_advance(&game, 1);
        meddle(&dice);
        show(RTK_ONE);
        known += bodies_gained();
        ck_assert_uint_eq(rtk_view_bodies(view, NULL, 0), (uint32_t)known);
        if (rink_frames(&game).settled == rink_frames(&game).present) {
            check_view_is_world();
        }
    }
    stop();
}
END_TEST

START_TEST(a_view_without_smoothing_shows_a_correction_at_once) {
    start();
    rtk_view_def def = rtk_view_defaults();
    ck_assert_uint_eq(def.smoothing_us, SMOOTHING_US);
    def.smoothing_us = 0;
    rtk_view *abrupt = NULL;
    assert_ok(rtk_view_create(game.timeline, &def, &abrupt));
    rink_set(&game, 5, 0, (rink_input){.speed = 0, .shift = RTK_ONE});
    rink_settle(&game);
    assert_ok(rtk_view_update(abrupt, RTK_ONE, now_us));
    show(RTK_ONE);
    ck_assert_int_eq(rtk_view_pose(abrupt, game.state.balls[0]).position.z, true_ball().z);
    ck_assert_int_ne(drawn_ball().z, true_ball().z);
    rtk_view_destroy(abrupt);
    stop();
}
END_TEST

static rtk_id subject;

/* Makes `subject` disabled in frame 1, enabled in frame 2 and wider in frame 3. */
static void rework_subject(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    rtk_body_properties properties;
    must(rtk_body_get_properties(world, subject, &properties));
    properties.enabled = rtk_frame_number(frame) != 1;
    must(rtk_body_set_properties(world, subject, &properties));
    if (rtk_frame_number(frame) == 3) {
        rtk_shape_def wider = rtk_box((rtk_vec3){RTK_ONE, RTK_HALF, RTK_HALF});
        must(rtk_body_set_shape(world, subject, 0, &wider));
    }
}

START_TEST(a_body_that_is_disabled_or_reshaped_stays_and_is_reported) {
    const uint32_t news[] = {RTK_VIEW_APPEARED, RTK_VIEW_DISABLED, RTK_VIEW_ENABLED,
                             RTK_VIEW_REDEFINED, 0};
    rtk_timeline_def def = rink_defaults();
    def.game.after_step = rework_subject;
    rink_build(&game);
    subject = rink_add(game.world, RTK_BODY_STATIC, (rtk_vec3){0, RTK_INT(9), 0}, false);
    rink_start(&game, &def);
    assert_ok(rtk_view_create(game.timeline, NULL, &view));
    for (size_t frame = 0; frame < sizeof news / sizeof news[0]; frame++) {
        rink_advance(&game, 1);
        show(RTK_ONE);
        ck_assert_uint_eq(news_of(subject), news[frame]);
        ck_assert_int_eq(rtk_view_pose(view, subject).position.y, RTK_INT(9));
    }
    stop();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_body_that_is_disabled_or_reshaped_stays_and_is_reported);
    tcase_add_loop_test(tests, the_view_follows_a_random_match, 0, 8);
    tcase_add_loop_test(tests, smoothing_on_or_off_changes_no_hash, 0, 2);
    tcase_add_test(tests, a_correction_fades_while_the_motion_stays_even);
    tcase_add_test(tests, a_correction_during_a_fade_does_not_jump);
    tcase_add_test(tests, a_teleport_snaps);
    tcase_add_test(tests, a_late_teleport_and_a_long_correction_snap);
    tcase_add_test(tests, bodies_appear_are_replaced_and_vanish);
    tcase_add_test(tests, the_view_does_not_go_back_during_a_resimulation);
    tcase_add_test(tests, a_new_level_replaces_every_body);
    tcase_add_test(tests, a_view_without_smoothing_shows_a_correction_at_once);
}
