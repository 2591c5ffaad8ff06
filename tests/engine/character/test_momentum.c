/* A character and what it stands on: momentum is kept, and a teleport forgets the ground. */
#include <retick/character.h>

#include "tests/engine/query/sweep_range.h"

#define ICE "box half=1000,1,1000 pos=0,-1,0 type=static friction=0\n"

enum {
    HERO = 1,
    CRATE = 2,
    TRIALS = 60
};

static const double hero_mass = 80;

#define expect_near(value, wanted, error)                                                          \
    (fabs((value) - (wanted)) <= (error)                                                           \
         ? (void)0                                                                                 \
         : ck_abort_msg("trial %d, %d Hz: %s is %f, not %f", trial, hz, #value, value,             \
                        (double)(wanted)))

static void walk(rtk_world *world, rtk_id who, double speed) {
    assert_ok(rtk_character_walk(world, who, rtk_vec3_from_doubles(speed, 0, 0)));
}

static void jump(rtk_world *world, double speed) {
    assert_ok(rtk_character_jump(world, HERO, rtk_fix16_from_double(speed)));
}

/* The velocity of the centre of mass of the two. */
static triple common_velocity(const rtk_world *world, double crate_mass) {
    triple a = velocity_of(world, HERO);
    triple b = velocity_of(world, CRATE);
    double share = hero_mass / (hero_mass + crate_mass);
    return (triple){b.x + (a.x - b.x) * share, b.y + (a.y - b.y) * share,
                    b.z + (a.z - b.z) * share};
}

static double any_mass(rtk_random *dice) {
    return spread(dice, hero_mass / 1000, hero_mass * 1000);
}

/* A much lighter body is pressed into the floor, as by any other load. */
static double mass_that_bears_it(rtk_random *dice) {
    return spread(dice, hero_mass / 100, hero_mass * 1000);
}

START_TEST(a_jump_off_a_free_body_parts_the_two_at_the_speed_of_the_jump) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double mass = any_mass(&dice);
        double size = spread(&dice, 0.02, 10);
        double speed = spread(&dice, 1, 200);
        double gravity = trial % 2 == 0 ? 0 : GRAVITY;
        rtk_world *world =
            world_from("world hz=%d gravity=0,%f,0\ncharacter pos=0,0.9,0\n"
                       "%s pos=0,%f,0 mass=%f",
                       hz, -gravity, shape_of(_i, size).text, -half_height_of(_i, size), mass);
        jump(world, speed);
        run(world, 1);
        expect_near(common_velocity(world, mass).y, -gravity / hz, 1e-3);
        expect_near(velocity_of(world, HERO).y - velocity_of(world, CRATE).y, speed, 1e-3 * speed);
        finish(world);
    }
}
END_TEST

START_TEST(walking_on_a_raft_sends_it_back) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream(0, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double mass = any_mass(&dice);
        double speed = spread(&dice, 1, 10);
        rtk_world *world = world_from("world hz=%d\ncharacter pos=0,1.4,0\n"
                                      "box half=30,0.25,5 pos=0,0.25,0 mass=%f lock=y,spin\n" ICE,
                                      hz, mass);
        for (int leg = 1; leg >= 0; leg--) {
            walk(world, HERO, leg * speed);
            run(world, hz);
            expect_near(common_velocity(world, mass).x, 0, 1e-3);
            expect_near(velocity_of(world, HERO).x - velocity_of(world, CRATE).x, leg * speed,
                        0.01);
        }
        finish(world);
    }
}
END_TEST

START_TEST(a_crowd_on_a_light_raft_does_not_shake_it) {
    rtk_world *world = world_from("character pos=0,1.4,0\n"
                                  "box half=30,0.25,9 pos=0,0.25,0 mass=10 lock=y,spin\n" ICE);
    walk(world, HERO, 2);
    for (int i = 1; i < 8; i++) {
        walk(world, add_bodies(world, "character pos=0,1.4,%d", i), 2);
    }
    run(world, 60);
    assert_near(velocity_of(world, CRATE).x, -2 * 8 * hero_mass / (8 * hero_mass + 10), 0.01);
    finish(world);
}
END_TEST

/* It turns the table, whose moment of inertia is m (a^2 + b^2) / 3, the other way. */
START_TEST(walking_on_a_turntable_keeps_angular_momentum) {
    const double mass = 20 << (2 * _i);
    rtk_world *world = world_from("character pos=0,1.4,2\n"
                                  "box half=4,0.25,4 pos=0,0.25,0 mass=%f lock=x,y,z,spin_x,spin_z",
                                  mass);
    walk(world, HERO, 1);
    run(world, 40);
    triple at = position_of(world, HERO);
    triple v = velocity_of(world, HERO);
    double own = hero_mass * (at.z * v.x - at.x * v.z);
    ck_assert_double_gt(own, 10);
    assert_near(mass * 32 / 3 * spin_of(world, CRATE).y, -own, 0.02 * own);
    finish(world);
}
END_TEST

static const char *const ties[] = {
    "joint weld a=0 b=1 anchor=0,1,0 collide=on",
    "joint ball a=0 b=1 anchor=0,1,0 collide=on",
    "joint distance a=0 b=1 limit=0,3 anchor_a=0,1.9,0 anchor_b=0,1,0 collide=on",
};

/* With no air control, nothing outside the two acts along the ice. */
START_TEST(it_cannot_pull_itself_along_or_up_by_a_tied_crate) {
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double mass = mass_that_bears_it(&dice);
        bool jumps = trial % 2 == 0;
        rtk_world *world = world_from("world hz=%d\ncharacter pos=0,1.9,0 air_acceleration=%d\n"
                                      "box half=4,0.5,2 pos=0,0.5,0 mass=%f lock=spin\n" ICE "%s",
                                      hz, jumps ? 8 : 0, mass, ties[_i]);
        walk(world, HERO, jumps ? 0 : 5);
        for (int frame = 0; frame < 3 * hz; frame++) {
            jump(world, jumps ? 5 : 0);
            run(world, 1);
            expect_near(common_velocity(world, mass).x, 0, 0.05);
            /* One jump, at 5 m/s, rises 1.25 m. */
            expect_near(position_of(world, HERO).y, 1.9, 1.25);
        }
        finish(world);
    }
}
END_TEST

START_TEST(a_crate_on_a_floor_bears_a_whole_jump_and_a_walk_and_then_sleeps) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream(0, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double mass = mass_that_bears_it(&dice);
        rtk_world *world = world_from("world hz=%d\ncharacter pos=-2,1.4,0.3\n"
                                      "box half=8,0.25,3 pos=0,0.25,0 mass=%f\n" FLOOR,
                                      hz, mass);
        run(world, hz);
        walk(world, HERO, 2);
        run(world, 2 * hz);
        expect_near(velocity_of(world, HERO).x, 2, 0.02);
        expect_near(position_of(world, CRATE).x, 0, 0.02);
        walk(world, HERO, 0);
        run(world, 4 * hz);
        expect_near((double)state_of(world, HERO).asleep, 1, 0);
        jump(world, 5);
        run(world, 1);
        expect_near(velocity_of(world, HERO).y, 5 - GRAVITY / hz, 0.05);
        finish(world);
    }
}
END_TEST

START_TEST(it_stands_still_on_a_loose_ramp) {
    rtk_world *world =
        world_from("character pos=0,2.1,0\n"
                   "box half=4,0.25,3 pos=0,0.8,0 turn=0,0,1,20deg mass=%d friction=1\n"
                   "box half=50,0.5,50 turn=0,0,1,20deg type=static friction=1",
                   5 << (3 * _i));
    run(world, 180);
    triple start = position_of(world, HERO);
    run(world, 120);
    assert_near(position_of(world, HERO).x, start.x, 0.001);
    ck_assert(state_of(world, HERO).asleep);
    finish(world);
}
END_TEST

START_TEST(a_teleport_forgets_the_platform_but_a_turn_on_the_spot_does_not) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream(0, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double speed = spread(&dice, 1, 240);
        rtk_world *world = world_from("world hz=%d\ncharacter pos=0,0.9,0 vel=%f,0,0\n"
                                      "box half=5,1,5 pos=0,-1,0 type=kinematic vel=%f,0,0",
                                      hz, speed, speed);
        run(world, 2);
        jump(world, trial % 2 == 0 ? 5 : 0);
        run(world, 1);
        rtk_pose pose;
        assert_ok(rtk_body_get_pose(world, HERO, &pose));
        pose.rotation = rtk_quat_from_axis_angle((rtk_vec3){0, RTK_ONE, 0}, RTK_ONE);
        pose.position.z += _i == 0 ? 0 : RTK_INT(100);
        assert_ok(rtk_body_teleport(world, HERO, pose));
        if (_i == 1) {
            assert_ok(rtk_body_set_velocity(world, HERO, (rtk_vec3){0, 0, 0}, (rtk_vec3){0, 0, 0}));
        }
        run(world, hz / 2);
        expect_near(velocity_of(world, HERO).x, _i == 0 ? speed : 0, 1e-3);
        finish(world);
    }
}
END_TEST

/* The faces of the groove meet at the origin, so the capsule's lower ball rests r / cos(slope) up.
 */
START_TEST(an_overlap_with_a_groove_does_not_launch_it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream(0, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double slope = between(&dice, 0.1, 1.4);
        double rest = 0.6 + 0.3 / cos(slope);
        double depth = spread(&dice, 0.005, 0.2) / cos(slope);
        rtk_world *world = world_from("world hz=%d\ncharacter pos=0,%f,0\n"
                                      "box half=20,1,20 pos=%f,%f,0 turn=0,0,1,%f type=static\n"
                                      "box half=20,1,20 pos=%f,%f,0 turn=0,0,1,%f type=static",
                                      hz, rest - depth, sin(slope), -cos(slope), slope, -sin(slope),
                                      -cos(slope), -slope);
        assert_ok(rtk_character_walk(world, HERO, rtk_vec3_from_doubles(0, 0, trial % 2)));
        double highest = 0;
        for (int frame = 0; frame < 2 * hz; frame++) {
            run(world, 1);
            highest = fmax(highest, position_of(world, HERO).y);
        }
        expect_near(highest, rest, 0.03);
        finish(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_jump_off_a_free_body_parts_the_two_at_the_speed_of_the_jump, 0, 3);
    tcase_add_test(tests, walking_on_a_raft_sends_it_back);
    tcase_add_test(tests, a_crowd_on_a_light_raft_does_not_shake_it);
    tcase_add_loop_test(tests, walking_on_a_turntable_keeps_angular_momentum, 0, 3);
    tcase_add_loop_test(tests, it_cannot_pull_itself_along_or_up_by_a_tied_crate, 0, 3);
    tcase_add_test(tests, a_crate_on_a_floor_bears_a_whole_jump_and_a_walk_and_then_sleeps);
    tcase_add_loop_test(tests, it_stands_still_on_a_loose_ramp, 0, 3);
    tcase_add_loop_test(tests, a_teleport_forgets_the_platform_but_a_turn_on_the_spot_does_not, 0,
                        2);
    tcase_add_test(tests, an_overlap_with_a_groove_does_not_launch_it);
}
