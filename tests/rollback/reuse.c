/* Island reuse against full resimulation: two timelines get the same late and wrong inputs, and
 * must agree after every step. RETICK_SEED=N plays one match alone. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/snapshot.h>

#include "chaos.h"
#include "engine/world/world.h"
#include "rink.h"

enum {
    MATCHES = 200,
    LONG_MATCHES = 5000,
    FRAMES = 48,
    LONG_FRAMES = 120,
    MAX_LAG = 10,
};

typedef struct side {
    chaos_state state;
    rtk_world *world;
    rtk_timeline *timeline;
} side;

typedef struct match {
    uint64_t seed;
    rtk_random dice;
    side reusing;
    side full;
    chaos_input inputs[LONG_FRAMES][CHAOS_SEATS]; /* as last set */
} match;

typedef struct totals {
    uint64_t steps;
    uint64_t reused;
    uint64_t simulated;
    uint32_t event_kinds;
} totals;

static void open_side(side *one, uint64_t seed, bool reuse) {
    one->world = chaos_world(seed, &one->state);
    rtk_world_set_reuse(one->world, reuse);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = chaos_game();
    def.world = one->world;
    def.state = &one->state;
    must(rtk_timeline_create(&def, &one->timeline));
}

/* Whatever its history was, a world without bodies must be left with no baked geometry. */
static void assert_geometry_is_let_go(rtk_world *world) {
    rtk_id id = 0;
    rtk_world_forget(world, UINT64_MAX);
    while (rtk_world_bodies(world, &id, 1) > 0) {
        must(rtk_body_destroy(world, id));
    }
    must(rtk_world_step(world));
    ck_assert_uint_eq(world->records.geometry.members.count, 0);
}

static void close_side(side *one) {
    rtk_timeline_destroy(one->timeline);
    assert_geometry_is_let_go(one->world);
    rtk_world_destroy(one->world);
}

/* The state holds a digest of the events. */
static void compare(uint64_t seed, side *a, side *b) {
    rtk_difference found;
    uint64_t frame = rtk_world_frame(a->world);
    if (rtk_world_hash(a->world) != rtk_world_hash(b->world)) {
        (void)rtk_worlds_differ(a->world, b->world, &found);
        ck_abort_msg("seed %" PRIu64 ", frame %" PRIu64 ": %s", seed, frame, found.message);
    }
    if (rtk_fields_differ(chaos_game().state, &a->state, &b->state, &found.field)) {
        ck_abort_msg("seed %" PRIu64 ", frame %" PRIu64 ": %s", seed, frame, found.field.path);
    }
}

static rtk_timeline_frames frames_of(const match *game) {
    return rtk_timeline_get_frames(game->full.timeline);
}

static void set_input(match *game, uint64_t frame, rtk_seat seat, uint32_t dice) {
    chaos_input *input = &game->inputs[frame][seat];
    input->dice = dice;
    must(rtk_timeline_set_input(game->reusing.timeline, frame, seat, input));
    must(rtk_timeline_set_input(game->full.timeline, frame, seat, input));
}

/* Adds an action to a past frame, or takes away the one that is there. */
static void change_the_past(match *game) {
    rtk_timeline_frames frames = frames_of(game);
    uint32_t open = (uint32_t)(frames.present - frames.confirmed);
    uint64_t frame = frames.confirmed + rtk_random_below(&game->dice, open);
    rtk_seat seat = (rtk_seat)rtk_random_below(&game->dice, CHAOS_SEATS);
    uint32_t dice = rtk_random_next(&game->dice);
    set_input(game, frame, seat, game->inputs[frame][seat].dice == 0 ? dice : 0);
}

/* Now and then another correction comes before this one is done. */
static void resimulate(match *game) {
    while (frames_of(game).settled < frames_of(game).present) {
        must(rtk_timeline_resimulate(game->reusing.timeline, 1, NULL));
        must(rtk_timeline_resimulate(game->full.timeline, 1, NULL));
        compare(game->seed, &game->reusing, &game->full);
        if (rtk_random_below(&game->dice, 24) == 0) {
            change_the_past(game);
        }
    }
}

static void play_frame(match *game, uint64_t frame) {
    for (rtk_seat seat = 0; seat < CHAOS_SEATS; seat++) {
        bool acts = rtk_random_below(&game->dice, 4) == 0;
        set_input(game, frame, seat, acts ? rtk_random_next(&game->dice) : 0);
    }
    must(rtk_timeline_advance(game->reusing.timeline));
    must(rtk_timeline_advance(game->full.timeline));
    compare(game->seed, &game->reusing, &game->full);
    while (rtk_random_below(&game->dice, 3) == 0) {
        change_the_past(game);
    }
    resimulate(game);
    if (frame >= MAX_LAG) {
        must(rtk_timeline_confirm(game->reusing.timeline, frame + 1 - MAX_LAG));
        must(rtk_timeline_confirm(game->full.timeline, frame + 1 - MAX_LAG));
    }
}

static void compare_with_straight_run(match *game, uint64_t frames) {
    side straight;
    open_side(&straight, game->seed, false);
    for (uint64_t frame = 0; frame < frames; frame++) {
        for (rtk_seat seat = 0; seat < CHAOS_SEATS; seat++) {
            must(
                rtk_timeline_set_input(straight.timeline, frame, seat, &game->inputs[frame][seat]));
        }
        must(rtk_timeline_advance(straight.timeline));
        must(rtk_timeline_confirm(straight.timeline, frame + 1));
    }
    compare(game->seed, &game->reusing, &straight);
    close_side(&straight);
}

static void play_match(uint64_t seed, uint64_t frames, totals *sum) {
    match game = {.seed = seed, .dice = rtk_random_stream(seed, 3)};
    open_side(&game.reusing, seed, true);
    open_side(&game.full, seed, false);
    for (uint64_t frame = 0; frame < frames; frame++) {
        play_frame(&game, frame);
    }
    compare_with_straight_run(&game, frames);
    rtk_error error;
    if (rtk_world_validate(game.reusing.world, &error) != RTK_OK) {
        ck_abort_msg("seed %" PRIu64 ": %s", seed, error.message);
    }
    ck_assert(rtk_world_hash(game.reusing.world) == rtk_world_hash_from_scratch(game.full.world));
    ck_assert_uint_eq(rtk_timeline_get_stats(game.full.timeline).reused_bodies, 0);

    rtk_timeline_stats stats = rtk_timeline_get_stats(game.reusing.timeline);
    sum->steps += stats.resimulated_frames;
    sum->reused += stats.reused_bodies;
    sum->simulated += stats.simulated_bodies;
    sum->event_kinds |= game.reusing.state.event_kinds;
    close_side(&game.reusing);
    close_side(&game.full);
}

START_TEST(reuse_never_changes_a_bit) {
    const char *only = getenv("RETICK_SEED");
    totals sum = {0};
    if (only != NULL) {
        play_match(strtoull(only, NULL, 10), LONG_FRAMES, &sum);
        return;
    }
    for (uint64_t seed = 1; seed <= (uint64_t)test_size(MATCHES, LONG_MATCHES); seed++) {
        play_match(seed, long_tests() ? LONG_FRAMES : FRAMES, &sum);
    }
    printf("%" PRIu64 " steps resimulated: %" PRIu64 " bodies reused, %" PRIu64 " simulated\n",
           sum.steps, sum.reused, sum.simulated);
    ck_assert_uint_gt(sum.reused, sum.simulated);
    uint32_t all_kinds = (UINT32_C(2) << RTK_EVENT_JOINT_BROKE) - 1;
    ck_assert_uint_eq(sum.event_kinds | UINT32_C(1) << RTK_EVENT_BODY_LEFT, all_kinds);
}
END_TEST

/* Two cases that random matches seldom reach. Each plays a few frames one way, then the other. */

enum {
    CASE_FRAMES = 4
};

typedef void case_tick(rtk_world *world, uint32_t frame, bool changed);

static uint64_t correct(rtk_world *world, case_tick *tick, bool to_changed, bool reuse) {
    rtk_world_set_reuse(world, reuse);
    must(rtk_world_mark(world));
    for (int round = 0; round < 2; round++) {
        must(rtk_world_rewind(world, 0));
        for (uint32_t frame = 0; frame < CASE_FRAMES; frame++) {
            tick(world, frame, round == 0 ? !to_changed : to_changed);
            must(rtk_world_step(world));
        }
    }
    return rtk_world_hash(world);
}

static void check_case(case_tick *tick) {
    uint64_t hashes[2][2];
    rtk_world_def def = rtk_world_defaults();
    def.settings.gravity = (rtk_vec3){0};
    for (int changed = 0; changed < 2; changed++) {
        for (int reuse = 0; reuse < 2; reuse++) {
            rtk_world *world = NULL;
            must(rtk_world_create(&def, &world));
            hashes[changed][reuse] = correct(world, tick, changed, reuse);
            rtk_world_destroy(world);
        }
        ck_assert(hashes[changed][0] == hashes[changed][1]);
    }
}

static void add_ball(rtk_world *world, fix16_t x, fix16_t speed, rtk_wide mass) {
    rtk_body_def def = rtk_body_defaults();
    def.pose.position.x = x;
    def.velocity.x = speed;
    def.properties.mass = mass;
    rtk_shape_def shape = rtk_sphere(RTK_MILLI(100));
    shape.restitution = RTK_ONE;
    must(rtk_body_create(world, &def, &shape, 1, NULL));
}

/* The wall is beyond the reach of both balls, until one strikes the other. */
static void strike_towards_a_wall(rtk_world *world, uint32_t frame, bool changed) {
    if (frame == 0) {
        add_ball(world, RTK_MILLI(-205), RTK_INT(60), RTK_WIDE_INT(20));
        add_ball(world, 0, 0, RTK_WIDE_INT(1));
    }
    if (frame == 0 && changed) {
        (void)rink_add(world, RTK_BODY_STATIC, (rtk_vec3){RTK_MILLI(1900), 0, 0}, false);
    }
}

START_TEST(a_struck_body_meets_a_wall_that_only_one_timeline_has) {
    check_case(strike_towards_a_wall);
}
END_TEST

/* At 30 Hz a frame has two passes, so one frame at 60 Hz puts the timelines half a frame apart. */
static void push_at_changing_rates(rtk_world *world, uint32_t frame, bool changed) {
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = frame == 0 && changed ? 60 : 30;
    must(rtk_world_set_settings(world, &settings));
    if (frame == 0) {
        add_ball(world, 0, RTK_ONE, RTK_WIDE_INT(1));
    }
    must(rtk_body_add_force(world, 1, (rtk_wide3){RTK_WIDE_INT(5), 0, 0}));
}

START_TEST(a_force_ends_with_its_frame_after_a_change_of_rate) {
    check_case(push_at_changing_rates);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_struck_body_meets_a_wall_that_only_one_timeline_has);
    tcase_add_test(tests, a_force_ends_with_its_frame_after_a_change_of_rate);
    tcase_add_test(tests, reuse_never_changes_a_bit);
}
