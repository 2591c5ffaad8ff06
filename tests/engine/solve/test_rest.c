/* What must leave a body at rest, and what must not: overlaps, damping and sleep. */
#include "tests/engine/sweep.h"

static const int tick_rates[] = {10, 35, 60, 144, 240};
static const double DEGREE = 3.14159265358979 / 180;

/* Each of these waits for as long as parting takes at 3 m/s. */
static void part_from_a_groove(const trial *t) {
    double slope = (t->speed < 10 ? 80 : t->speed < 100 ? 60 : 20) * DEGREE;
    double reach = t->shape == TRIAL_BOX ? sin(slope) + cos(slope) : 1;
    double rest = t->half * reach / cos(slope);
    double depth = t->half / 5 * (0.1 + t->phase);
    rtk_world *world =
        world_from("world gravity=0,0,0 hz=%d\n%s pos=0,%f,0\n"
                   "box half=200,9,20 pos=%f,%f,0 turn=0,0,1,%f type=static\n"
                   "box half=200,9,20 pos=%f,%f,0 turn=0,0,1,%f type=static",
                   t->hz, shape_text(t->shape, t->half), rest - depth / cos(slope), 9 * sin(slope),
                   -9 * cos(slope), slope, -9 * sin(slope), -9 * cos(slope), -slope);
    for (int frame = 0; frame < t->hz * (0.25 + t->half); frame++) {
        run(world, 1);
        expect_trial(t, length_of(velocity_of(world, 1)), 0, 0.01);
    }
    expect_trial(t, (position_of(world, 1).y - rest) * cos(slope), 0, 0.001 + t->half / 1000);
    rtk_world_destroy(world);
}

static void part_a_row(const trial *t) {
    enum {
        ROW = 4
    };
    double spacing = t->half * (1.9 - t->phase / 2);
    rtk_world *world = world_from("world gravity=0,0,0 hz=%d", t->hz);
    for (int i = 0; i < ROW; i++) {
        add_bodies(world, "%s pos=%f,0,0 restitution=1 mass=%f", shape_text(t->shape, t->half),
                   i * spacing, i == 1 ? 4 * t->speed : 1);
    }
    run(world, (int)(t->hz * (0.25 + t->half)));
    for (rtk_id id = 1; id <= ROW; id++) {
        expect_trial(t, length_of(velocity_of(world, id)), 0, 0.01);
        if (id > 1) {
            expect_trial(t, position_of(world, id).x - position_of(world, id - 1).x, 2 * t->half,
                         0.001 + t->half / 1000);
        }
    }
    rtk_world_destroy(world);
}

START_TEST(an_overlap_is_parted_without_speed) {
    sweep(_i < 3 ? part_from_a_groove : part_a_row, (trial_shape)(_i % 3), 0);
}
END_TEST

START_TEST(a_body_that_is_teleported_or_grown_into_a_groove_is_not_launched) {
    rtk_world *world =
        world_from("sphere radius=0.3 pos=0,1.72763,0 restitution=0.5\n"
                   "box half=20,1,20 pos=0.98481,-0.17365,0 turn=0,0,1,80deg type=static\n"
                   "box half=20,1,20 pos=-0.98481,-0.17365,0 turn=0,0,1,-80deg type=static");
    run(world, 10);
    double radius = 0.3;
    if (_i == 0) {
        assert_ok(
            rtk_body_teleport(world, 1, (rtk_pose){{0, RTK_MILLI(1690), 0}, {0, 0, 0, RTK_ONE}}));
    } else {
        rtk_shape_def larger = rtk_sphere(RTK_MILLI(400));
        assert_ok(rtk_body_set_shape(world, 1, 0, &larger));
        radius = 0.4;
    }
    for (int frame = 0; frame < 60; frame++) {
        run(world, 1);
        ck_assert_double_lt(position_of(world, 1).y, radius / cos(80 * DEGREE) + 0.002);
    }
    assert_near(position_of(world, 1).y, radius / cos(80 * DEGREE), 0.01);
    finish(world);
}
END_TEST

START_TEST(damping_is_exponential_at_every_tick_rate) {
    static const double dampings[] = {0.1, 2, 30, 1000};
    const int hz = tick_rates[_i % 5];
    const double c = dampings[_i / 5];
    rtk_world *world = world_from("world gravity=8,0,0 hz=%d sleep=off\n"
                                  "box half=1,1,1 vel=0,50,0 spin=0,0,20 linear_damping=%f "
                                  "angular_damping=%f",
                                  hz, c, c);
    for (int frame = 1; frame <= hz; frame++) {
        assert_ok(rtk_body_add_torque(world, 1, wide_of(0, 0, 2)));
        run(world, 1);
        double left = exp(-c * frame / hz);
        assert_near(velocity_of(world, 1).x, 8 / c * (1 - left), 0.001);
        assert_near(velocity_of(world, 1).y, 50 * left, 0.001);
        assert_near(spin_of(world, 1).z, 20 * left + 3 / c * (1 - left), 0.001);
    }
    finish(world);
}
END_TEST

/* It rolls up, is slow for a long time around its highest point, and comes back. */
START_TEST(a_ball_does_not_sleep_on_a_slope) {
    static const double slopes[] = {0.1, 0.5, 2};
    static const double radii[] = {0.01, 0.5, 5};
    const int hz = tick_rates[_i % 5];
    const double radius = radii[_i / 5 % 3];
    const double pull = GRAVITY * sin(slopes[_i / 15] * DEGREE);
    rtk_world *world = world_from("world hz=%d gravity=%f,-10,0\n" FLOOR
                                  "sphere radius=%f pos=0,%f,0 vel=0.06,0,0 spin=0,0,%f",
                                  hz, -pull, radius, radius, -0.06 / radius);
    run(world, 12 * hz);
    assert_near(velocity_of(world, 2).x, 0.06 - 12 * pull * 5 / 7, 12 * pull / 100);
    finish(world);
}
END_TEST

START_TEST(a_slow_body_sleeps_where_it_would_stay) {
    static const char *const scenes[] = {
        "sphere radius=0.5 pos=0,0.5,0 vel=0.02,0,0 spin=0,0,-0.04",
        "sphere radius=0.5 pos=0,0.5,0 vel=1,0,0 spin=0,0,-2 rolling_resistance=0.05",
        "sphere radius=0.5 pos=0,0.5,0 vel=1,0,0 spin=0,0,-2 linear_damping=1 angular_damping=1",
        "box half=9,0.1,9 pos=0,1,0 turn=0,0,1,5deg type=static\nbox half=0.5,0.5,0.5 pos=0,2,0",
    };
    rtk_world *world = world_from("world hz=%d\n" FLOOR "%s", tick_rates[_i % 5], scenes[_i / 5]);
    run(world, 5 * tick_rates[_i % 5]);
    ck_assert(state_of(world, rtk_world_bodies(world, NULL, 0)).asleep);
    finish(world);
}
END_TEST

START_TEST(a_body_that_creeps_at_its_terminal_speed_stays_awake) {
    rtk_world *world = world_from("world gravity=0,-0.5,0\nsphere radius=1 linear_damping=25");
    run(world, 1200);
    assert_near(position_of(world, 1).y, -0.4, 0.004);
    finish(world);
}
END_TEST

/* Its greatest speed is below the sleep speed. It may stop only where it hangs straight. */
START_TEST(a_pendulum_does_not_sleep_to_one_side) {
    rtk_world *world = world_from("world hz=%d\nbody type=static\nsphere radius=0.1 pos=0.02,-4,0\n"
                                  "joint distance a=0 b=1",
                                  tick_rates[_i]);
    for (int frame = 0; frame < 10 * tick_rates[_i] && !state_of(world, 2).asleep; frame++) {
        run(world, 1);
    }
    ck_assert(!state_of(world, 2).asleep || fabs(position_of(world, 2).x) < 0.003);
    finish(world);
}
END_TEST

START_TEST(a_motor_keeps_its_bodies_awake_until_it_stalls) {
    static const char *const kinds[] = {"hinge", "slider", "ball"};
    const int hz = tick_rates[_i % 5];
    rtk_world *world =
        world_from("world hz=%d gravity=0,0,0\nbody type=static\nbox half=0.5,0.1,0.1\n"
                   "joint %s a=0 b=1 axis=0,0,1 motor_speed=-0.01 motor_force=100 "
                   "limit=-0.05,0",
                   hz, kinds[_i / 5]);
    rtk_joint_state state;
    run(world, 4 * hz);
    assert_ok(rtk_joint_get_state(world, 3, &state));
    assert_near(state.position / (double)RTK_ONE, -0.04, 0.0004);
    run(world, 4 * hz);
    ck_assert(state_of(world, 2).asleep);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_overlap_is_parted_without_speed, 0, 6);
    tcase_add_loop_test(tests, a_body_that_is_teleported_or_grown_into_a_groove_is_not_launched, 0,
                        2);
    tcase_add_loop_test(tests, damping_is_exponential_at_every_tick_rate, 0, 20);
    tcase_add_loop_test(tests, a_ball_does_not_sleep_on_a_slope, 0, 45);
    tcase_add_loop_test(tests, a_slow_body_sleeps_where_it_would_stay, 0, 20);
    tcase_add_test(tests, a_body_that_creeps_at_its_terminal_speed_stays_awake);
    tcase_add_loop_test(tests, a_pendulum_does_not_sleep_to_one_side, 0, 5);
    tcase_add_loop_test(tests, a_motor_keeps_its_bodies_awake_until_it_stalls, 0, 15);
}
