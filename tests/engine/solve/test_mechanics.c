/* The solver against textbook mechanics. */
#include "tests/engine/lab.h"

static const int tick_rates[] = {10, 30, 50, 60, 64, 120, 240};

START_TEST(a_body_falls_by_half_g_t_squared) {
    rtk_world *world = world_from("world hz=%d\nsphere radius=0.5", tick_rates[_i]);
    run(world, 2 * tick_rates[_i]);
    assert_near(velocity_of(world, 1).y, -2 * GRAVITY, 1e-3);
    /* Semi-implicit Euler falls further by g t h / 2, with substeps of at most 1/240 s. */
    assert_near(position_of(world, 1).y, -20.02, 0.023);
    finish(world);
}
END_TEST

static double highest_point(rtk_world *world, rtk_id id, int frames) {
    double highest = -INFINITY;
    for (int frame = 0; frame < frames; frame++) {
        run(world, 1);
        highest = fmax(highest, position_of(world, id).y);
    }
    return highest;
}

START_TEST(a_bounce_returns_e_squared_of_the_height) {
    const double e = 0.3 + 0.2 * _i;
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=0,5.5,0 restitution=%f", e);
    run(world, 61);
    assert_near(highest_point(world, 2, 70) - 0.5, 5 * e * e, 0.05);
    finish(world);
}
END_TEST

START_TEST(a_perfect_ball_keeps_its_height_for_a_minute) {
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=0,5.5,0 restitution=1");
    run(world, 3600);
    assert_near(highest_point(world, 2, 125), 5.5, 0.03);
    finish(world);
}
END_TEST

START_TEST(a_box_bounces_flat) {
    rtk_world *world = world_from(FLOOR "box half=0.5,0.5,0.5 pos=0,5.5,0 restitution=0.8");
    run(world, 61);
    assert_near(highest_point(world, 2, 70) - 0.5, 5 * 0.64, 0.1);
    ck_assert_double_lt(length_of(spin_of(world, 2)), 0.5);
    finish(world);
}
END_TEST

START_TEST(a_box_slides_v_squared_over_two_mu_g) {
    const double heading = 0.4 * _i;
    rtk_world *world = world_from(FLOOR "box half=0.5,0.25,0.5 pos=0,0.25,0 vel=%f,0,%f",
                                  6 * cos(heading), 6 * sin(heading));
    run(world, 120);
    triple end = position_of(world, 2);
    assert_near(hypot(end.x, end.z), 36 / (2 * 0.6 * GRAVITY), 0.03);
    assert_near(atan2(end.z, end.x), heading, 0.005);
    finish(world);
}
END_TEST

static rtk_world *slope_of(double degrees, const char *body) {
    double angle = degrees * RTK_PI / RTK_ONE / 180;
    return world_from("world gravity=%f,%f,0 sleep=off\n" FLOOR "%s", GRAVITY * sin(angle),
                      -GRAVITY * cos(angle), body);
}

/* atan(0.6) is 30.96 degrees. */
START_TEST(a_box_holds_up_to_the_friction_angle) {
    const char *box = "box half=0.5,0.25,0.5 pos=0,0.25,0";
    rtk_world *holding = slope_of(30.5, box);
    rtk_world *sliding = slope_of(31.5, box);
    run(holding, 300);
    run(sliding, 300);
    ck_assert_double_lt(fabs(position_of(holding, 2).x), 0.002);
    assert_near(velocity_of(sliding, 2).x, 5 * GRAVITY * (0.522499 - 0.6 * 0.852640), 0.05);
    finish(holding);
    finish(sliding);
}
END_TEST

START_TEST(a_sliding_ball_ends_up_rolling_at_five_sevenths) {
    const double radius = 0.03 * pow(10, _i);
    rtk_world *world = world_from(FLOOR "sphere radius=%f pos=0,%f,0 vel=14,0,0", radius, radius);
    run(world, 300);
    assert_near(velocity_of(world, 2).x, 10, 0.01);
    assert_near(spin_of(world, 2).z * radius, -10, 0.02);
    finish(world);
}
END_TEST

START_TEST(a_ball_rolls_down_at_five_sevenths) {
    rtk_world *world = slope_of(30, "sphere radius=0.5 pos=0,0.5,0");
    run(world, 120);
    assert_near(velocity_of(world, 2).x, 2 * GRAVITY * 0.5 * 5 / 7, 0.01);
    finish(world);
}
END_TEST

START_TEST(rolling_resistance_brakes_at_five_sevenths_c_g) {
    rtk_world *world = world_from(
        FLOOR "sphere radius=0.5 pos=0,0.5,0 vel=3,0,0 spin=0,2,-6 rolling_resistance=0.1");
    run(world, 120);
    assert_near(velocity_of(world, 2).x, 3 - 2 * 0.1 * GRAVITY * 5 / 7, 0.02);
    run(world, 240);
    ck_assert(state_of(world, 2).asleep);
    finish(world);
}
END_TEST

START_TEST(friction_stops_a_spinning_box) {
    rtk_world *world = world_from(FLOOR "box half=0.5,0.5,0.5 pos=0,0.5,0 spin=0,10,0");
    run(world, 12);
    /* The load rests on the corners: the torque is mu m g sqrt(1/2), and the inertia m / 6. */
    assert_near(spin_of(world, 2).y, 10 - 0.2 * 0.6 * GRAVITY * sqrt(0.5) * 6, 0.1);
    finish(world);
}
END_TEST

START_TEST(a_collision_keeps_momentum_and_loses_the_right_energy) {
    const double e = 0.5 * (_i % 3);
    const double mass = pow(30, floor(_i / 3.0));
    rtk_world *world = world_from(NO_GRAVITY "sphere radius=0.5 vel=6,0,0 restitution=%f\n"
                                             "sphere radius=0.7 pos=3,0,0 vel=-2,0,0 mass=%f",
                                  e, mass);
    run(world, 40);
    double a = velocity_of(world, 1).x;
    double b = velocity_of(world, 2).x;
    assert_near(a + mass * b, 6 - 2 * mass, 1e-4 * mass);
    assert_near(b - a, 8 * e, 0.01);
    finish(world);
}
END_TEST

START_TEST(a_glancing_collision_keeps_angular_momentum) {
    rtk_world *world = world_from(NO_GRAVITY "box half=0.5,0.5,0.5 pos=-2,0.7,0 vel=3,0,0 mass=2\n"
                                             "box half=0.5,0.5,0.5 mass=3 restitution=0.5");
    run(world, 90);
    double momentum = 0;
    double energy = 0;
    for (rtk_id id = 1; id <= 2; id++) {
        double mass = 1.0 + (double)id;
        triple p = position_of(world, id);
        triple v = velocity_of(world, id);
        momentum += mass * (p.x * v.y - p.y * v.x + spin_of(world, id).z / 6);
        energy += mass * (pow(length_of(v), 2) + pow(length_of(spin_of(world, id)), 2) / 6) / 2;
    }
    assert_near(momentum, -2 * 0.7 * 3, 0.05);
    ck_assert_double_lt(energy, 9);
    ck_assert_double_gt(velocity_of(world, 2).x, 0.5);
    finish(world);
}
END_TEST

static triple momentum_of_brick(const rtk_world *world, double *energy) {
    const triple inertia = {(0.25 + 0.04) / 3, (1 + 0.04) / 3, (1 + 0.25) / 3};
    triple w = rotate_by(world, 1, spin_of(world, 1), true);
    *energy = (inertia.x * w.x * w.x + inertia.y * w.y * w.y + inertia.z * w.z * w.z) / 2;
    return rotate_by(world, 1, (triple){inertia.x * w.x, inertia.y * w.y, inertia.z * w.z}, false);
}

START_TEST(a_free_brick_tumbles_and_keeps_its_energy_and_momentum) {
    rtk_world *world = world_from(NO_GRAVITY "box half=1,0.5,0.2 spin=0.1,5,0.1");
    double energy = 0;
    triple start = momentum_of_brick(world, &energy);
    bool flipped = false;
    for (int frame = 0; frame < 3600; frame++) {
        run(world, 1);
        flipped = flipped || rotate_by(world, 1, (triple){0, 1, 0}, false).y < -0.9;
    }
    double energy_after = 0;
    triple end = momentum_of_brick(world, &energy_after);
    ck_assert(flipped);
    assert_near(energy_after / energy, 1, 0.005);
    ck_assert_double_lt(length_of((triple){end.x - start.x, end.y - start.y, end.z - start.z}),
                        0.02 * length_of(start));
    finish(world);
}
END_TEST

START_TEST(a_free_cube_turns_steadily) {
    rtk_world *world = world_from(NO_GRAVITY "box half=%f,%f,%f spin=0,1.5,0", pow(50, _i) / 50,
                                  pow(50, _i) / 50, pow(50, _i) / 50);
    run(world, 600);
    assert_near(spin_of(world, 1).y, 1.5, 2e-4);
    assert_near(rotate_by(world, 1, (triple){1, 0, 0}, false).x, cos(15), 2e-3);
    finish(world);
}
END_TEST

START_TEST(damping_and_gravity_scale_follow_their_laws) {
    rtk_world *world = world_from("sphere radius=1 vel=8,0,0 spin=0,4,0 linear_damping=0.5 "
                                  "angular_damping=1 gravity_scale=0\n"
                                  "sphere radius=1 pos=0,0,9 gravity_scale=-0.5");
    run(world, 60);
    assert_near(velocity_of(world, 1).x, 8 * exp(-0.5), 0.02);
    assert_near(spin_of(world, 1).y, 4 * exp(-1), 0.02);
    assert_near(velocity_of(world, 1).y, 0, 1e-9);
    assert_near(velocity_of(world, 2).y, 5, 1e-3);
    finish(world);
}
END_TEST

static void lock(rtk_world *world, rtk_id id, uint32_t locks) {
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(world, id, &properties));
    properties.locks = locks;
    assert_ok(rtk_body_set_properties(world, id, &properties));
}

START_TEST(a_body_locked_to_a_plane_stays_exactly_in_it) {
    rtk_world *world = world_from(FLOOR "box half=0.6,0.3,0.4 pos=0,3,0 rot=0,0,0.3,1 vel=1,0,0\n"
                                        "sphere radius=0.5 pos=0.5,0.5,0.6 type=static");
    lock(world, 2, RTK_LOCK_Z | RTK_LOCK_SPIN_X | RTK_LOCK_SPIN_Y);
    run(world, 400);
    rtk_body_state state = state_of(world, 2);
    ck_assert(state.center.z == 0 && state.rotation.x == 0 && state.rotation.y == 0);
    ck_assert(state.asleep);
    ck_assert_double_gt(position_of(world, 2).y, 0.29);
    ck_assert_double_lt(position_of(world, 2).y, 1.2);
    finish(world);
}
END_TEST

START_TEST(a_ball_that_cannot_turn_slides_like_a_box) {
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=0,0.5,0 vel=6,0,0");
    lock(world, 2, RTK_LOCK_SPIN);
    run(world, 120);
    assert_near(position_of(world, 2).x, 3, 0.03);
    ck_assert_int_eq(state_of(world, 2).rotation.z, 0);
    finish(world);
}
END_TEST

START_TEST(a_dropped_box_gains_no_energy_and_sleeps) {
    rtk_world *world =
        world_from(FLOOR "box half=0.5,0.5,0.5 pos=0,3,0 rot=%f,0.1,%f,1", 0.13 * _i, 0.07 * _i);
    const double start = GRAVITY * 3;
    double least = start;
    for (int frame = 0; frame < 400; frame++) {
        double energy = GRAVITY * position_of(world, 2).y +
                        pow(length_of(velocity_of(world, 2)), 2) / 2 +
                        pow(length_of(spin_of(world, 2)), 2) / 12;
        least = fmin(least, energy);
        ck_assert_double_le(energy, start);
        /* It can rise only out of the ground's spring. Its weight on one corner, which moves a
         * quarter of its mass, sinks it by 4 g / (2 pi 60 Hz)^2, and a sudden load twice as far. */
        ck_assert_double_le(energy, least + GRAVITY * 8 * GRAVITY / pow(377, 2));
        run(world, 1);
    }
    ck_assert(state_of(world, 2).asleep);
    assert_near(position_of(world, 2).y, 0.5, 0.002);
    finish(world);
}
END_TEST

START_TEST(weak_gravity_does_not_put_a_falling_body_to_sleep) {
    rtk_world *world = world_from("world gravity=0,-0.02,0\nsphere radius=1");
    run(world, 600);
    assert_near(position_of(world, 1).y, -1, 0.01);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_body_falls_by_half_g_t_squared, 0, 7);
    tcase_add_loop_test(tests, a_bounce_returns_e_squared_of_the_height, 0, 4);
    tcase_add_test(tests, a_perfect_ball_keeps_its_height_for_a_minute);
    tcase_add_test(tests, a_box_bounces_flat);
    tcase_add_loop_test(tests, a_box_slides_v_squared_over_two_mu_g, 0, 4);
    tcase_add_test(tests, a_box_holds_up_to_the_friction_angle);
    tcase_add_loop_test(tests, a_sliding_ball_ends_up_rolling_at_five_sevenths, 0, 3);
    tcase_add_test(tests, a_ball_rolls_down_at_five_sevenths);
    tcase_add_test(tests, rolling_resistance_brakes_at_five_sevenths_c_g);
    tcase_add_test(tests, friction_stops_a_spinning_box);
    tcase_add_loop_test(tests, a_collision_keeps_momentum_and_loses_the_right_energy, 0, 9);
    tcase_add_test(tests, a_glancing_collision_keeps_angular_momentum);
    tcase_add_test(tests, a_free_brick_tumbles_and_keeps_its_energy_and_momentum);
    tcase_add_loop_test(tests, a_free_cube_turns_steadily, 0, 3);
    tcase_add_test(tests, damping_and_gravity_scale_follow_their_laws);
    tcase_add_test(tests, a_body_locked_to_a_plane_stays_exactly_in_it);
    tcase_add_test(tests, a_ball_that_cannot_turn_slides_like_a_box);
    tcase_add_loop_test(tests, a_dropped_box_gains_no_energy_and_sleeps, 0, 24);
    tcase_add_test(tests, weak_gravity_does_not_put_a_falling_body_to_sleep);
}
