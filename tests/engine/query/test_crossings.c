/* Sensors see what crosses them within a step, and their work follows what moves. */
#include "engine/systems/sensor_tracker.h"
#include "tests/engine/query/sweep_range.h"

#define WEIGHTLESS "world gravity=0,0,0 sleep=off hz=%d\n"

enum {
    TRIALS = 400
};

typedef struct tally {
    int enters, exits;
    int enter_frame, exit_frame; /* of the last of each, counting from 1 */
} tally;

static tally watch(rtk_world *world, int frames) {
    tally seen = {0};
    for (int frame = 1; frame <= frames; frame++) {
        run(world, 1);
        int enters = (int)count_events(world, RTK_EVENT_SENSOR_ENTER, NULL);
        int exits = (int)count_events(world, RTK_EVENT_SENSOR_EXIT, NULL);
        seen = (tally){seen.enters + enters, seen.exits + exits,
                       enters > 0 ? frame : seen.enter_frame, exits > 0 ? frame : seen.exit_frame};
    }
    rtk_world_destroy(world);
    return seen;
}

static void expect_visits(tally seen, int visits, int trial) {
    if (seen.enters != visits || seen.exits != visits) {
        ck_abort_msg("trial %d: %d enters and %d exits, not %d", trial, seen.enters, seen.exits,
                     visits);
    }
}

/* The frame in which a distance is covered, give or take the graze that a sensor ignores. */
static void expect_frame(int frame, double distance, double per_frame, int trial) {
    if (frame < (distance - 2e-4) / per_frame || frame - 1 > (distance + 2e-4) / per_frame) {
        ck_abort_msg("trial %d: frame %d, not %f", trial, frame, distance / per_frame);
    }
}

typedef enum mover {
    VISITOR_MOVES,
    SENSOR_MOVES,
    BOTH_MOVE,
    MOVERS
} mover;

START_TEST(a_straight_crossing_enters_and_exits_once_and_a_near_miss_never) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double speed = spread(&dice, 1, 240);
        double size = spread(&dice, 0.02, fmin(10, speed));
        double depth = spread(&dice, 0.02, fmin(10, speed));
        double gap = 0.001 + between(&dice, 0, 2) * speed / hz;
        bool misses = trial % 4 == 0;
        double own = _i == VISITOR_MOVES ? speed : _i == BOTH_MOVE ? speed / 2 : 0;
        rtk_world *world = world_from(
            WEIGHTLESS "%s pos=%f,0,%f vel=%f,0,0\n%s sensor=on type=%s vel=%f,0,0", hz,
            shape_of(trial, size).text, -gap - (size + depth) / 2,
            misses ? (size + depth) / 2 + 0.001 : 0, own, shape_of(trial / 3, depth).text,
            _i == VISITOR_MOVES ? "static" : "kinematic", own - speed);
        tally seen = watch(world, (int)((gap + size + depth) * hz / speed) + 3);
        expect_visits(seen, misses ? 0 : 1, trial);
        if (!misses) {
            expect_frame(seen.enter_frame, gap, speed / hz, trial);
            expect_frame(seen.exit_frame, gap + size + depth, speed / hz, trial);
        }
    }
}
END_TEST

typedef enum plate_place {
    ON_THE_WALL,
    BEHIND_THE_WALL,
    INSIDE_THE_BEND, /* where a straight line from before the bounce to after it would go */
    PLATE_PLACES
} plate_place;

/* A body meets a wall 2 cm thick, whose face is x = 0, at 45 degrees and z = 0. */
START_TEST(a_bounce_sets_off_only_what_is_on_its_path) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double speed = spread(&dice, 2, 169);
        double size = spread(&dice, 0.02, 2);
        double gap = 0.05 + between(&dice, 0, 2) * speed / hz;
        /* A bounce that comes a substep early shifts the way back by twice that travel. */
        double clear = 2 * size + 0.05 + 2 * speed / 240;
        double x = _i == ON_THE_WALL ? -0.005 : _i == BEHIND_THE_WALL ? 0.03 : -clear - 50;
        rtk_world *world =
            world_from(WEIGHTLESS "%s pos=%f,0,%f vel=%f,0,%f restitution=1 friction=0\n"
                                  "box half=0.01,100,100 pos=0.01,0,0 type=static restitution=1\n"
                                  "box half=%f,5,%f pos=%f,0,0 type=static sensor=on",
                       hz, shape_of(trial, size).text, -gap - size / 2, -gap, speed, speed,
                       _i == INSIDE_THE_BEND ? 50 : 0.005, _i == INSIDE_THE_BEND ? 0.01 : 100, x);
        tally seen = watch(world, (int)((2 * gap + 0.1) * hz / speed) + 3);
        expect_visits(seen, _i == ON_THE_WALL ? 1 : 0, trial);
    }
}
END_TEST

/* A blade of a sensor swings through a quarter turn or more, with a ball in its way or beyond it.
 */
START_TEST(a_turning_sensor_sees_what_it_sweeps) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream(0, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double spin = spread(&dice, 2, 40);
        double length = spread(&dice, 0.3, 5);
        double angle = between(&dice, 0.3, 1.2);
        bool misses = trial % 4 == 0;
        double distance = misses ? length + 0.015 : between(&dice, 0.5, 1) * length;
        rtk_world *world = world_from(
            WEIGHTLESS "body type=kinematic spin=0,0,%f\n"
                       "shape box half=%f,0.005,0.05 pos=%f,0,0 sensor=on\n"
                       "sphere radius=0.01 pos=%f,%f,0",
            hz, spin, length / 2, length / 2, distance * cos(angle), distance * sin(angle));
        expect_visits(watch(world, (int)(1.5 * hz / spin) + 1), misses ? 0 : 1, trial);
    }
}
END_TEST

START_TEST(a_teleport_crosses_nothing_but_a_shot_from_within_is_seen) {
    rtk_world *world = world_from(NO_GRAVITY "sphere radius=0.1 pos=-5,0,0 vel=0,1,0\n"
                                             "box half=0.5,9,9 type=static sensor=on");
    run(world, 1);
    rtk_pose pose = rtk_pose_identity();
    pose.position.x = _i == 0 ? RTK_INT(5) : 0;
    assert_ok(rtk_body_teleport(world, 1, pose));
    assert_ok(rtk_body_set_velocity(world, 1, (rtk_vec3){RTK_INT(100), 0, 0}, (rtk_vec3){0, 0, 0}));
    expect_visits(watch(world, 3), _i, 0);
}
END_TEST

START_TEST(a_crossing_is_seen_again_when_its_island_is_reused) {
    rtk_world *world = world_from(NO_GRAVITY "sphere radius=0.11 pos=-1,0,0 vel=40,0,0\n"
                                             "box half=0.05,1,1 type=static sensor=on");
    assert_ok(rtk_world_mark(world));
    run(world, 3);
    assert_ok(rtk_world_rewind(world, 0));
    run(world, 1);
    ck_assert_uint_eq(rtk_world_get_stats(world).simulated_bodies, 0);
    expect_visits(watch(world, 1), 1, 0);
}
END_TEST

static uint64_t work_so_far(const rtk_world *world) {
    const sensor_tracker *tracker = world->system_memory[RECORD_SENSOR];
    return tracker->shape_tests;
}

/* One sensor covers all the sleepers. One ball flies within it, and another out through its top. */
START_TEST(the_work_follows_what_moves_even_through_a_rollback) {
    const uint32_t sleepers = 10U << (3 * _i);
    rtk_world *world = world_from("world gravity=0,0,0\n"
                                  "box half=2000,2,2000 type=static sensor=on\n"
                                  "sphere radius=0.1 pos=0,0,-5 vel=5,0,0\n"
                                  "sphere radius=0.1 pos=0,1.5,-9 vel=0,5,0");
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def ball = rtk_sphere(RTK_HALF);
    def.asleep = true;
    for (uint32_t i = 0; i < sleepers; i++) {
        def.pose.position = (rtk_vec3){RTK_INT(2) * (int)(i % 100), 0, RTK_INT(2) * (int)(i / 100)};
        assert_ok(rtk_body_create(world, &def, &ball, 1, NULL));
    }
    run(world, 1);
    assert_ok(rtk_world_mark(world));
    uint64_t before = work_so_far(world);
    const int frames = 20;
    for (int round = 0; round < 2; round++) {
        uint32_t inside = 0;
        assert_ok(rtk_world_rewind(world, 1));
        run(world, frames);
        assert_ok(rtk_sensor_visitors(world, 1, 0, NULL, 0, &inside));
        ck_assert_uint_eq(inside, sleepers + 1);
    }
    /* In each frame, each of the two balls needs at most an overlap test and a sweep. */
    ck_assert_uint_le(work_so_far(world) - before, (uint64_t)frames * 2 * 2 * 2);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_straight_crossing_enters_and_exits_once_and_a_near_miss_never, 0,
                        MOVERS);
    tcase_add_loop_test(tests, a_bounce_sets_off_only_what_is_on_its_path, 0, PLATE_PLACES);
    tcase_add_test(tests, a_turning_sensor_sees_what_it_sweeps);
    tcase_add_loop_test(tests, a_teleport_crosses_nothing_but_a_shot_from_within_is_seen, 0, 2);
    tcase_add_test(tests, a_crossing_is_seen_again_when_its_island_is_reused);
    tcase_add_loop_test(tests, the_work_follows_what_moves_even_through_a_rollback, 0, 4);
}
