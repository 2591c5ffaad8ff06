/* Impacts against their closed forms. Unless it says otherwise, a test allows 1% of the speed. */
#include "tests/engine/sweep.h"

#define WEIGHTLESS "world gravity=0,0,0 sleep=off hz=%d\n"
#define GROUND "box half=2000,1,2000 pos=0,-1,0 type=static"

static const double restitutions[] = {0, 0.5, 1};
static const double mass_ratios[] = {0.001, 0.05, 1, 30, 1000};

/* The speed that spin gives to the body's surface. */
static double rim_speed(const rtk_world *world, rtk_id id, const trial *t) {
    return length_of(spin_of(world, id)) * t->half;
}

static void bounce_off_the_ground(const trial *t) {
    double e = restitutions[t->variant];
    rtk_world *world =
        world_from(WEIGHTLESS GROUND "\n%s pos=0,%f,0 vel=0,%f,0 restitution=%f", t->hz,
                   shape_text(t->shape, t->half), t->half + run_up(t, t->speed), -t->speed, e);
    run(world, 4);
    double since = (3 - t->phase) / t->hz;
    expect_trial(t, velocity_of(world, 2).y, e * t->speed, t->speed / 100);
    expect_trial(t, position_of(world, 2).y - t->half, e * t->speed * since,
                 0.0005 + t->speed * since / 100);
    expect_trial(t, hypot(velocity_of(world, 2).x, velocity_of(world, 2).z), 0, t->speed / 1000);
    expect_trial(t, rim_speed(world, 2, t), 0, t->speed / 1000);
    rtk_world_destroy(world);
}

START_TEST(a_flat_bounce_is_whole_straight_and_on_time) {
    sweep(bounce_off_the_ground, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

static void meet_head_on(const trial *t) {
    double e = restitutions[t->variant % 3];
    double ratio = mass_ratios[t->variant / 3 % 5];
    double mass = ratio < 1 ? 1 / ratio : 1;
    trial_shape other = (trial_shape)(t->variant / 15);
    double v = t->speed / 3;
    rtk_world *world = world_from(
        WEIGHTLESS "%s vel=%f,0,0 restitution=%f mass=%f\n%s pos=%f,0,0 vel=%f,0,0 mass=%f", t->hz,
        shape_text(t->shape, t->half), v, e, mass, shape_text(other, t->half),
        2 * t->half + run_up(t, 2 * v), -v, mass * ratio);
    run(world, 4);
    double common = v * (1 - ratio) / (1 + ratio);
    if (2 * v >= 1) {
        expect_trial(t, velocity_of(world, 1).x, common - 2 * v * e * ratio / (1 + ratio), v / 100);
        expect_trial(t, velocity_of(world, 2).x, common + 2 * v * e / (1 + ratio), v / 100);
        expect_trial(t, rim_speed(world, 1, t) + rim_speed(world, 2, t), 0, v / 100);
    }
    rtk_world_destroy(world);
}

START_TEST(two_bodies_part_as_their_masses_and_restitution_say) {
    for (int variant = _i % 3; variant < 15; variant += 4) {
        sweep(meet_head_on, (trial_shape)(_i % 3), _i / 3 * 15 + variant);
    }
}
END_TEST

/* Friction takes mu times the whole normal impulse from the slip, or all of it. A solid ball's
 * contact point has 2/7 of its mass. */
static void strike_obliquely(const trial *t) {
    const double e = restitutions[t->variant % 3];
    const double mu = t->variant / 3 % 2 == 0 ? 0.05 : 0.6;
    const double along = t->variant / 6 == 0 ? t->speed / 2 : 0;
    const double rim = t->variant / 6 == 0 ? 0 : t->speed / 2;
    rtk_world *world = world_from(
        WEIGHTLESS GROUND " friction=%f\nsphere radius=%f pos=0,%f,0 vel=%f,%f,0 spin=0,0,%f "
                          "restitution=%f friction=%f",
        t->hz, mu, t->half, t->half + run_up(t, t->speed), along, -t->speed, rim / t->half, e, mu);
    run(world, 3);
    double impulse = fmin(mu * (1 + e) * t->speed, (along + rim) * 2 / 7);
    expect_trial(t, velocity_of(world, 2).x, along - impulse, t->speed / 100);
    expect_trial(t, velocity_of(world, 2).y, e * t->speed, t->speed / 100);
    expect_trial(t, spin_of(world, 2).z * t->half, rim - 2.5 * impulse, t->speed / 100);
    rtk_world_destroy(world);
}

START_TEST(a_ball_grips_the_ground_as_it_bounces) {
    sweep(strike_obliquely, TRIAL_SPHERE, _i);
}
END_TEST

/* The slab is too low to tip, and slides throughout. */
static void land_sliding(const trial *t) {
    const double e = restitutions[t->variant];
    const double mu = 0.25;
    rtk_world *world = world_from(
        WEIGHTLESS GROUND " friction=%f\nbox half=%f,%f,%f pos=0,%f,0 vel=%f,%f,0 restitution=%f "
                          "friction=%f",
        t->hz, mu, 4 * t->half, t->half, 4 * t->half, t->half + run_up(t, t->speed), t->speed,
        -t->speed, e, mu);
    run(world, 3);
    expect_trial(t, velocity_of(world, 2).x, t->speed * (1 - mu * (1 + e)), t->speed / 100);
    expect_trial(t, velocity_of(world, 2).y, e * t->speed, t->speed / 100);
    expect_trial(t, rim_speed(world, 2, t), 0, t->speed / 1000);
    rtk_world_destroy(world);
}

START_TEST(a_box_that_lands_sliding_loses_mu_times_the_impulse) {
    sweep(land_sliding, TRIAL_BOX, _i);
}
END_TEST

START_TEST(an_impact_resists_twist_and_rolling) {
    const double e = restitutions[_i];
    const double impulse = (1 + e) * 2;
    rtk_world *world =
        world_from(WEIGHTLESS GROUND "\nbox half=0.5,0.5,0.5 pos=0,0.6,0 vel=0,-2,0 spin=0,12,0 "
                                     "restitution=%f friction=0.15\n"
                                     "sphere radius=0.5 pos=9,0.6,0 vel=0,-2,0 spin=0,0,20 "
                                     "restitution=%f friction=0 rolling_resistance=0.25",
                   60, e, e);
    run(world, 6);
    /* The cube's load is on its corners, and its inertia m / 6. The ball's is m / 10. */
    assert_near(spin_of(world, 2).y, 12 - 0.3 * impulse * sqrt(0.5) * 6, 0.12);
    assert_near(spin_of(world, 3).z, 20 - 0.25 * impulse * 0.5 * 10, 0.2);
    finish(world);
}
END_TEST

/* A body's velocity is that of the middle of the last substep, and there are 240 to 288 a second.
 */
#define LAG (GRAVITY / 2 / 264)

/* Of a body in free flight: the height that it will reach, or did. */
static double apex_of(const rtk_world *world, rtk_id id) {
    return position_of(world, id).y + pow(velocity_of(world, id).y - LAG, 2) / (2 * GRAVITY);
}

#define DROP_RESTITUTION 0.8

/* Drops a body on what has been built, whose last body is uppermost, and destroys the world. */
static void expect_whole_rebound(const trial *t, rtk_world *world, rtk_id uppermost, double mass,
                                 double tolerance) {
    run(world, t->hz * 2 / 3);
    double top = uppermost == 0 ? 0 : position_of(world, uppermost).y + t->half;
    double height = run_up(t, t->speed);
    double arrival = fmin(sqrt(pow(t->speed + LAG, 2) + 2 * GRAVITY * height), 240);
    rtk_id id = add_bodies(world, "%s pos=0,%f,0 vel=0,%f,0 restitution=%f mass=%f",
                           shape_text(t->shape, t->half), top + t->half + height, -t->speed,
                           DROP_RESTITUTION, mass);
    for (int frame = 0; frame < 3 && velocity_of(world, id).y < 0; frame++) {
        run(world, 1);
    }
    double rebound = sqrt(2 * GRAVITY * (apex_of(world, id) - top - t->half));
    expect_trial(t, rebound, DROP_RESTITUTION * arrival, arrival * tolerance);
    rtk_world_destroy(world);
}

static void drop_on_a_stack(const trial *t) {
    const int storeys = t->variant % 3 == 2 ? 5 : t->variant % 3;
    const double restitution = t->variant >= 15 ? DROP_RESTITUTION : 0;
    rtk_world *world = world_from("world hz=%d\n" GROUND, t->hz);
    for (int i = 0; i < storeys; i++) {
        add_bodies(world, "box half=%f,%f,%f pos=0,%f,0 restitution=%f", 2 * t->half, t->half,
                   2 * t->half, (2 * i + 1) * t->half, restitution);
    }
    rtk_id uppermost = storeys == 0 ? 0 : (rtk_id)storeys + 1;
    expect_whole_rebound(t, world, uppermost, mass_ratios[t->variant / 3 % 5], 0.01);
}

/* Each crate rests on two, so there are more contacts than the blow needs. */
static void drop_on_a_pyramid(const trial *t) {
    const int rows = 3;
    rtk_world *world = world_from("world hz=%d\n" GROUND, t->hz);
    rtk_id uppermost = 0;
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            uppermost = add_bodies(world, "box half=%f,%f,%f pos=%f,%f,0", 2 * t->half, t->half,
                                   2 * t->half, (2 * i + row + 1 - rows) * 2.1 * t->half,
                                   (2 * row + 1) * t->half);
        }
    }
    expect_whole_rebound(t, world, uppermost, mass_ratios[t->variant], 0.02);
}

START_TEST(a_blow_passes_through_a_pyramid_to_the_ground) {
    sweep(drop_on_a_pyramid, (trial_shape)(_i % 3), _i);
}
END_TEST

START_TEST(a_blow_passes_through_a_stack_to_the_ground) {
    sweep(drop_on_a_stack, (trial_shape)((_i + _i / 3) % 3), _i + _i % 2 * 15);
}
END_TEST

static void swing_a_cradle(const trial *t) {
    const int row = 4;
    const double gap = t->variant * t->half / 50;
    rtk_world *world =
        world_from(WEIGHTLESS "%s pos=%f,0,0 vel=%f,0,0 restitution=1", t->hz,
                   shape_text(t->shape, t->half), -2 * t->half - run_up(t, t->speed), t->speed);
    for (int i = 0; i < row; i++) {
        add_bodies(world, "%s pos=%f,0,0 restitution=1", shape_text(t->shape, t->half),
                   i * (2 * t->half + gap));
    }
    run(world, 4 + row + (int)(row * gap / t->speed * t->hz));
    for (int i = 0; i <= row; i++) {
        expect_trial(t, velocity_of(world, (rtk_id)i + 1).x, i == row ? t->speed : 0,
                     t->speed / 100);
    }
    rtk_world_destroy(world);
}

START_TEST(a_newtons_cradle_passes_the_blow_along) {
    sweep(swing_a_cradle, (trial_shape)(_i % 3), _i / 3);
}
END_TEST

/* The tiles are as wide as the box, so it lands across nine. */
static void land_across_tiles(const trial *t) {
    double e = restitutions[t->variant];
    rtk_world *world =
        world_from(WEIGHTLESS "box half=%f,%f,%f pos=%f,%f,%f vel=0,%f,0 restitution=%f", t->hz,
                   1.5 * t->half, t->half, 1.5 * t->half, t->half / 4,
                   t->half + run_up(t, t->speed), t->half / 8, -t->speed, e);
    for (int x = -2; x <= 2; x += 2) {
        for (int z = -2; z <= 2; z += 2) {
            add_bodies(world, "box half=%f,1,%f pos=%f,-1,%f type=static", t->half, t->half,
                       x * t->half, z * t->half);
        }
    }
    run(world, 3);
    expect_trial(t, velocity_of(world, 1).y, e * t->speed, t->speed / 100);
    expect_trial(t, rim_speed(world, 1, t), 0, t->speed / 100);
    rtk_world_destroy(world);
}

START_TEST(tiles_take_a_landing_as_one_slab_does) {
    sweep(land_across_tiles, TRIAL_BOX, _i);
}
END_TEST

START_TEST(a_ball_that_is_driven_into_the_ground_bounces) {
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=0,0.5,0 restitution=0.5");
    run(world, 10);
    assert_ok(rtk_body_add_impulse(world, 2, wide_of(0, -8, 0)));
    run(world, 1);
    assert_near(velocity_of(world, 2).y, 4 - GRAVITY / 60, 0.08);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_flat_bounce_is_whole_straight_and_on_time, 0, 9);
    tcase_add_loop_test(tests, two_bodies_part_as_their_masses_and_restitution_say, 0, 9);
    tcase_add_loop_test(tests, a_ball_grips_the_ground_as_it_bounces, 0, 12);
    tcase_add_loop_test(tests, a_box_that_lands_sliding_loses_mu_times_the_impulse, 0, 3);
    tcase_add_loop_test(tests, an_impact_resists_twist_and_rolling, 0, 3);
    tcase_add_loop_test(tests, a_blow_passes_through_a_stack_to_the_ground, 0, 15);
    tcase_add_loop_test(tests, a_blow_passes_through_a_pyramid_to_the_ground, 0, 5);
    tcase_add_loop_test(tests, a_newtons_cradle_passes_the_blow_along, 0, 6);
    tcase_add_loop_test(tests, tiles_take_a_landing_as_one_slab_does, 0, 3);
    tcase_add_test(tests, a_ball_that_is_driven_into_the_ground_bounces);
}
