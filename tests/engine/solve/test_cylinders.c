/* Cylinders against mechanics: rolling, stacking and spinning. */
#include <stdio.h>

#include "tests/engine/sweep.h"

#define WIDE_FLOOR "box half=4000,1,4000 pos=0,-1,0 type=static"
#define LYING "rot=1,0,0,1" /* along z, so that it rolls along x */

enum {
    SECOND = 60,
    MINUTE = 60 * SECOND,
    BODY = 2, /* the id of the first after the floor */
};

static const double PI = 3.14159265358979;
static const double MOST_ROLL = 754; /* rad/s */

/* How far a body sinks into the ground, whose contact is a spring of 60 Hz. A point that is off the
 * centre moves less than the body's whole mass, and no less than a quarter. */
static const double MOST_SAG = 4 * GRAVITY / (120 * 3.14159 * 120 * 3.14159);

static triple axis_of(const rtk_world *world, rtk_id id) {
    return rotate_by(world, id, (triple){0, 1, 0}, false);
}

/* For each kilogram. */
static double energy_of(const rtk_world *world, rtk_id id, double radius, double half_height) {
    triple w = rotate_by(world, id, spin_of(world, id), true);
    double across = radius * radius / 4 + half_height * half_height / 3;
    return pow(length_of(velocity_of(world, id)), 2) / 2 + GRAVITY * position_of(world, id).y +
           (across * (w.x * w.x + w.z * w.z) + radius * radius / 2 * w.y * w.y) / 2;
}

START_TEST(it_has_the_mass_and_inertia_of_a_cylinder) {
    rtk_world *world = world_from(NO_GRAVITY "cylinder radius=0.5 half_height=2 density=1000");
    const double mass = 1000 * PI * 0.25 * 4;
    rtk_wide found = 0;
    assert_ok(rtk_body_get_mass(world, 1, &found));
    assert_near(rtk_wide_to_double(found), mass, 0.01);
    assert_ok(rtk_body_add_angular_impulse(world, 1, wide_of(1000, 100, 0)));
    assert_near(1000 / spin_of(world, 1).x, mass * (0.0625 + 4.0 / 3), 0.01);
    assert_near(100 / spin_of(world, 1).y, mass * 0.125, 0.01);
    finish(world);
}
END_TEST

/* Friction leaves the angular momentum about the line of contact as it was. It stops the slip
 * after speed / (3 * friction * gravity). The variants are a drum, a wheel and a rod. */
static void slide_into_a_roll(const trial *t) {
    static const double lengths[] = {1, 0.5, 6};
    double rolling = 2 * t->speed / 3;
    if (t->phase >= 1.0 / 3 || rolling > MOST_ROLL * t->half) {
        return;
    }
    rtk_world *world =
        world_from("world hz=%d sleep=off\n" WIDE_FLOOR " friction=4\n"
                   "cylinder radius=%f half_height=%f pos=0,%f,0 " LYING " vel=%f,0,0 friction=4",
                   t->hz, t->half, t->half * lengths[t->variant], t->half, t->speed);
    run(world, (int)((t->speed / (12 * GRAVITY) + 0.5) * t->hz));
    expect_trial(t, velocity_of(world, BODY).x, rolling, rolling / 200);
    expect_trial(t, -spin_of(world, BODY).z * t->half, rolling, rolling / 200);
    expect_trial(t, velocity_of(world, BODY).z, 0, rolling / 200);
    expect_trial(t, position_of(world, BODY).y, t->half, MOST_SAG);
    finish(world);
}

START_TEST(a_sliding_cylinder_rolls_on_at_two_thirds_of_its_speed) {
    sweep(slide_into_a_roll, TRIAL_CAPSULE, _i);
}
END_TEST

/* Its height stays within a hundredth of a millimetre, which a prism of 500 sides would exceed. */
START_TEST(it_rolls_without_bumps_or_loss) {
    static const double speeds[] = {0.02, 0.2, 2, 20, 200};
    double speed = speeds[_i];
    rtk_world *world = world_from("world sleep=off\nbox half=1000,1,30 pos=0,-1,0 type=static\n"
                                  "cylinder radius=0.5 half_height=0.3 pos=-900,0.5,0 " LYING
                                  " vel=%f,0,0 spin=0,0,%f",
                                  speed, -2 * speed);
    run(world, SECOND);
    double height = position_of(world, BODY).y;
    for (int frame = 0; frame < 8 * SECOND; frame++) {
        run(world, 1);
        ck_assert_double_le(fabs(position_of(world, BODY).y - height), 1e-5);
    }
    assert_near(velocity_of(world, BODY).x, speed, speed / 1000);
    finish(world);
}
END_TEST

START_TEST(it_rolls_over_tiles_as_over_a_slab) {
    double speed = _i < 2 ? 0.5 : 8;
    double angle = _i % 2 == 0 ? 0 : 0.4;
    rtk_world *world = world_from("world sleep=off\ncylinder radius=0.3 half_height=0.4 "
                                  "pos=0,0.3,0 turn=%f,0,%f,90deg vel=%f,0,%f",
                                  cos(angle), sin(angle), speed * cos(angle), speed * sin(angle));
    for (int i = 0; i < 15 * 8; i++) {
        add_bodies(world, "box half=0.5,0.5,0.5 pos=%d,-0.5,%d type=static", i % 15, i / 15 - 1);
    }
    run(world, 2 * SECOND);
    assert_near(length_of(velocity_of(world, 1)), 2 * speed / 3, speed / 150);
    assert_near(position_of(world, 1).y, 0.3, MOST_SAG);
    finish(world);
}
END_TEST

START_TEST(it_rolls_down_a_slope_at_two_thirds_of_the_pull) {
    rtk_world *world = world_from("world gravity=3,-9,0\n" FLOOR
                                  "cylinder radius=0.2 half_height=0.5 pos=0,0.2,0 " LYING);
    run(world, 10 * SECOND);
    assert_near(velocity_of(world, BODY).x, 20, 0.1);
    finish(world);
}
END_TEST

/* The torque is the coefficient times the radius times the weight. */
START_TEST(rolling_resistance_brings_it_to_rest) {
    rtk_world *world = world_from(FLOOR "cylinder radius=0.25 half_height=0.5 pos=0,0.25,0 " LYING
                                        " vel=3,0,0 spin=0,0,-12 rolling_resistance=0.1");
    const double slowing = 2 * 0.1 * GRAVITY / 3;
    run(world, 6 * SECOND);
    assert_near(position_of(world, BODY).x, 9 / (2 * slowing), 0.07);
    ck_assert(state_of(world, BODY).asleep);
    finish(world);
}
END_TEST

/* It rocks on two points of its rim, with its weight above the line between them. The first cases
 * have no friction to hide a gain of energy. */
START_TEST(it_settles_on_its_cap_in_a_crease) {
    static const double slopes[] = {0.005, 0.04, 0.15, 0.4};
    double slope = slopes[_i % 4];
    rtk_world *world =
        world_from("box half=5,1,5 pos=%f,%f,0 turn=0,0,1,%f type=static\n"
                   "box half=5,1,5 pos=%f,%f,0 turn=0,0,1,%f type=static\n"
                   "cylinder radius=0.6 half_height=0.4 pos=0,%f,0 spin=0.1,0,0 friction=%f",
                   sin(slope), -cos(slope), slope, -sin(slope), -cos(slope), -slope,
                   0.4 + 0.6 * tan(slope), _i < 4 ? 0 : 0.6);
    double start = energy_of(world, 3, 0.6, 0.4);
    for (int frame = 0; frame < 10 * SECOND; frame++) {
        run(world, 1);
        ck_assert_double_le(energy_of(world, 3, 0.6, 0.4), start);
    }
    ck_assert(state_of(world, 3).asleep);
    finish(world);
}
END_TEST

/* The bounds are those of the tower of cubes. Some towers are stacked a little askew. */
START_TEST(a_tower_of_ten_stands) {
    static const struct {
        double radius, half_height, askew;
    } towers[] = {{0.5, 0.5, 0},       {0.5, 0.5, 0.04},  {0.3, 0.45, 0.01},
                  {0.05, 0.05, 0.002}, {0.4, 0.05, 0.05}, {5, 5, 0.3}};
    double half = towers[_i].half_height;
    rtk_world *world = world_from("world sleep=off\n" FLOOR);
    rtk_id top = 0;
    for (int i = 0; i < 10; i++) {
        top = add_bodies(world, "cylinder radius=%f half_height=%f pos=%f,%f,%f turn=0,1,0,%d",
                         towers[_i].radius, half, towers[_i].askew * cos(2 * i), (2 * i + 1) * half,
                         towers[_i].askew * sin(2 * i), i);
    }
    triple start = position_of(world, top);
    run(world, MINUTE);
    triple end = position_of(world, top);
    ck_assert_double_lt(fabs(start.y - end.y), 0.108);
    ck_assert_double_lt(hypot(end.x - start.x, end.z - start.z), 0.015);
    ck_assert_double_lt(length_of(velocity_of(world, top)), 0.01);
    finish(world);
}
END_TEST

START_TEST(a_pile_of_logs_sleeps_between_two_posts) {
    rtk_world *world =
        world_from(FLOOR "cylinder radius=0.1 half_height=1 pos=-1.1,1,0 type=static\n"
                         "cylinder radius=0.1 half_height=1 pos=1.1,1,0 type=static");
    rtk_id top = 0;
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i < 4 - row; i++) {
            top = add_bodies(world, "cylinder radius=0.25 half_height=1 pos=%f,%f,%f " LYING,
                             0.5 * i + 0.25 * row - 0.75, 0.25 + row * 0.434, 0.03 * (i - row));
        }
    }
    run(world, 5 * SECOND);
    ck_assert(state_of(world, top).asleep);
    assert_near(position_of(world, top).y, 0.25 + 0.75 * sqrt(3), 0.01);
    finish(world);
}
END_TEST

START_TEST(a_heap_with_every_kind_comes_to_rest) {
    rtk_world *world = world_from(FLOOR);
    static const char *const kinds[] = {
        "cylinder radius=0.3 half_height=0.4",
        "cylinder radius=0.45 half_height=0.05",
        "box half=0.3,0.2,0.4",
        "cylinder radius=0.08 half_height=0.5",
        "capsule radius=0.15 half_height=0.3",
        "hull points=0.5,0,0,-0.3,0.4,0,-0.3,-0.3,0.4,-0.2,-0.3,-0.4",
        "sphere radius=0.3"};
    const int count = 49;
    for (int i = 0; i < count; i++) {
        add_bodies(world, "%s pos=%f,%f,%f rot=0.%d,0.2,0.%d,1 rolling_resistance=0.1",
                   kinds[i % 7], i % 2 * 1.1, 1 + floor(i / 4.0) * 1.1, i / 2 % 2 * 1.1,
                   (i + _i) % 9, i % 4);
    }
    run(world, 20 * SECOND);
    for (rtk_id id = BODY; id < BODY + (rtk_id)count; id++) {
        ck_assert_msg(state_of(world, id).asleep, "body %d is awake", (int)id);
        ck_assert_double_gt(position_of(world, id).y, 0.05 - 0.005);
    }
    finish(world);
}
END_TEST

/* A free top's axis goes round its angular momentum at that over the moment across the axis. */
START_TEST(a_free_wheel_precesses_as_a_top) {
    double spin = _i == 0 ? 5 : 600;
    rtk_world *world =
        world_from(NO_GRAVITY "cylinder radius=0.5 half_height=0.125 spin=2,%f,0", spin);
    triple momentum = {2, spin * 0.125 / (0.0625 + 0.015625 / 3), 0};
    double rate = length_of(momentum);
    run(world, SECOND);
    assert_near(axis_of(world, 1).x, momentum.x * momentum.y / rate / rate * (1 - cos(rate)), 1e-4);
    assert_near(axis_of(world, 1).z, momentum.x / rate * sin(rate), 1e-4);
    assert_near(rotate_by(world, 1, spin_of(world, 1), true).y, spin, spin / 1e5);
    finish(world);
}
END_TEST

/* It lands leaning and yawing, at up to many turns in a frame. Continuous collision lets a body
 * that turns fast sink by half its least size, and any body by a quarter. */
static void land_askew(const trial *t) {
    if (t->phase >= 1.0 / 3) {
        return;
    }
    double half_height = t->half * (t->variant == 0 ? 0.5 : 2);
    double speed = fmin(fmin(t->speed, 200), 0.99 * MOST_ROLL * t->half);
    rtk_world *world =
        world_from("world hz=%d\n" WIDE_FLOOR "\ncylinder radius=%f half_height=%f pos=0,%f,0 "
                   "turn=1,0,0,1.5 vel=%f,0,0 spin=0,%f,%f",
                   t->hz, t->half, half_height, 1.3 * t->half, speed,
                   0.5 - speed / t->half * cos(1.5), -speed / t->half * sin(1.5));
    double start = energy_of(world, BODY, t->half, half_height);
    for (int frame = 0; frame < 2 * t->hz; frame++) {
        run(world, 1);
        double rise = fabs(axis_of(world, BODY).y);
        double reach = half_height * rise + t->half * sqrt(fmax(1 - rise * rise, 0));
        double depth = fmax(reach - position_of(world, BODY).y, 0);
        double gain = fmax(energy_of(world, BODY, t->half, half_height) / start - 1, 0);
        expect_trial(t, depth, 0, 0.75 * fmin(t->half, half_height));
        expect_trial(t, gain, 0, 0.01);
    }
    finish(world);
}

START_TEST(a_fast_wheel_that_lands_askew_neither_sinks_nor_gains_energy) {
    sweep(land_askew, TRIAL_CAPSULE, _i);
}
END_TEST

START_TEST(a_cart_runs_on_hinged_wheels_at_any_speed) {
    double speed = _i == 0 ? 5 : 60;
    char wheels[1024];
    int length = 0;
    for (int i = 0; i < 4; i++) {
        length += snprintf(wheels + length, sizeof wheels - (size_t)length,
                           "body name=w%d pos=%d,0.3,%f mass=10 vel=%f,0,0 spin=0,0,%f\n"
                           "shape cylinder radius=0.3 half_height=0.1 " LYING
                           "\njoint hinge a=cart b=w%d axis=0,0,1\n",
                           i, i % 2 * 2 - 1, i < 2 ? 0.8 : -0.8, speed, -speed / 0.3, i);
    }
    rtk_world *world = world_from(
        WIDE_FLOOR "\nbox name=cart half=1.5,0.1,0.6 pos=0,0.3,0 mass=200 vel=%f,0,0\n%s", speed,
        wheels);
    assert_ok(rtk_body_add_angular_impulse(world, BODY, wide_of(20, 40, 0)));
    run(world, 10 * SECOND);
    assert_near(length_of(velocity_of(world, BODY)), speed, speed / 100);
    assert_near(position_of(world, BODY).y, 0.3, 0.005);
    finish(world);
}
END_TEST

/* The variants strike with the cap, the side and the rim. */
static void strike_a_thin_wall(const trial *t) {
    static const char *const poses[] = {"turn=0,0,1,90deg", "", "turn=0,1,2,40deg"};
    rtk_world *world = world_from("world hz=%d gravity=0,0,0\nbox half=0.005,50,50 type=static\n"
                                  "cylinder radius=%f half_height=%f pos=%f,0,0 vel=%f,0,0 %s",
                                  t->hz, t->half, t->half, -1.5 * t->half - run_up(t, t->speed),
                                  t->speed, poses[t->variant]);
    for (int frame = 0; frame < 6; frame++) {
        run(world, 1);
        double beyond = fmax(position_of(world, BODY).x + t->half / 2, 0);
        expect_trial(t, beyond, 0, 0);
    }
    finish(world);
}

START_TEST(it_does_not_pass_through_a_thin_wall) {
    sweep(strike_a_thin_wall, TRIAL_CAPSULE, _i);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_has_the_mass_and_inertia_of_a_cylinder);
    tcase_add_loop_test(tests, a_sliding_cylinder_rolls_on_at_two_thirds_of_its_speed, 0, 3);
    tcase_add_loop_test(tests, it_rolls_without_bumps_or_loss, 0, 5);
    tcase_add_loop_test(tests, it_rolls_over_tiles_as_over_a_slab, 0, 4);
    tcase_add_test(tests, it_rolls_down_a_slope_at_two_thirds_of_the_pull);
    tcase_add_test(tests, rolling_resistance_brings_it_to_rest);
    tcase_add_loop_test(tests, it_settles_on_its_cap_in_a_crease, 0, 8);
    tcase_add_loop_test(tests, a_tower_of_ten_stands, 0, 6);
    tcase_add_test(tests, a_pile_of_logs_sleeps_between_two_posts);
    tcase_add_loop_test(tests, a_heap_with_every_kind_comes_to_rest, 0, 2);
    tcase_add_loop_test(tests, a_free_wheel_precesses_as_a_top, 0, 2);
    tcase_add_loop_test(tests, a_fast_wheel_that_lands_askew_neither_sinks_nor_gains_energy, 0, 2);
    tcase_add_loop_test(tests, a_cart_runs_on_hinged_wheels_at_any_speed, 0, 2);
    tcase_add_loop_test(tests, it_does_not_pass_through_a_thin_wall, 0, 3);
}
