/* Knocks, ice, other directions of up, crouching, conveyors and one-way platforms. */
#include "tests/engine/lab.h"

enum {
    GROUND = 1,
    HERO = 2,
    RATES = 4
};

static const int rates[RATES] = {10, 30, 60, 240};

#define HERO_LINE "character pos=0,0.9,0"

static rtk_character_state footing_of(const rtk_world *world) {
    rtk_character_state state;
    assert_ok(rtk_character_get_state(world, HERO, &state));
    return state;
}

static void walk(rtk_world *world, triple v) {
    assert_ok(rtk_character_walk(world, HERO, rtk_vec3_from_doubles(v.x, v.y, v.z)));
}

/* It slides for the time, and then brakes at 40 m/s^2, from the start of each frame. */
START_TEST(a_knock_takes_control_away_for_its_time) {
    rtk_world *world = world_from("world hz=%d\n" FLOOR HERO_LINE, rates[_i]);
    pass_time(world, 1);
    assert_ok(rtk_character_knock(world, HERO, (rtk_vec3){RTK_INT(10), 0, 0}, RTK_HALF));
    assert_ok(rtk_character_knock(world, HERO, (rtk_vec3){0}, RTK_MILLI(100)));
    ck_assert_uint_eq(footing_of(world).knocked_frames, (uint32_t)rates[_i] / 2);
    walk(world, (triple){0, 0, 5});
    assert_ok(rtk_character_jump(world, HERO, RTK_INT(5)));
    pass_time(world, 0.5);
    assert_near(position_of(world, HERO).x, 5, 0.01);
    assert_near(position_of(world, HERO).y, 0.9, 0.01);
    assert_near(position_of(world, HERO).z, 0, 1e-6);
    walk(world, (triple){0, 0, 0});
    pass_time(world, 1);
    assert_near(position_of(world, HERO).x, 6.25 - 5.0 / rates[_i], 0.06);
    finish(world);
}
END_TEST

START_TEST(grip_follows_the_friction_of_the_ground_or_of_a_pair) {
    static const struct {
        const char *ground;
        double acceleration;
    } cases[] = {{"friction=0.03", 2},
                 {"friction=0", 0},
                 {"friction=3", 40},
                 {"material=1\nmaterials a=0 b=1 friction=0.15", 10}};
    for (int i = 0; i < 4; i++) {
        rtk_world *world = world_from(
            "world hz=%d\nbox half=99,1,99 pos=0,-1,0 type=static %s\n" HERO_LINE " full_grip=0.6",
            rates[_i], cases[i].ground);
        walk(world, (triple){50, 0, 0});
        pass_time(world, 1);
        assert_near(velocity_of(world, HERO).x, cases[i].acceleration, 0.05);
        finish(world);
    }
}
END_TEST

START_TEST(it_slides_down_ice_by_what_its_feet_cannot_hold) {
    rtk_world *world = world_from("world hz=%d\nbox half=99,1,99 pos=0,-1.1,0 turn=0,0,1,-20deg "
                                  "type=static friction=0.015\n" HERO_LINE " full_grip=0.6",
                                  rates[_i]);
    pass_time(world, 1);
    double before = length_of(velocity_of(world, HERO));
    pass_time(world, 1);
    assert_near(length_of(velocity_of(world, HERO)) - before, GRAVITY * 0.34202 - 1, 0.1);
    finish(world);
}
END_TEST

/* A floor, a step and a jump, all turned about z. The world's gravity stays as it is. */
START_TEST(it_walks_climbs_and_jumps_alike_whichever_way_is_up) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
        double angle = degrees * 3.14159265358979 / 180;
        triple up = {-sin(angle), cos(angle), 0};
        triple ahead = {cos(angle), sin(angle), 0};
        rtk_world *world = world_from(
            "world hz=%d\nbody type=static turn=0,0,1,%ddeg\nshape box half=50,1,50 pos=0,-1,0\n"
            "shape box half=20,0.3,20 pos=22,0,0\ncharacter pos=%f,%f,0 up=%f,%f,0",
            rates[_i], degrees, 1.2 * up.x, 1.2 * up.y, up.x, up.y);
        pass_time(world, 2);
        ck_assert_msg(state_of(world, HERO).asleep, "awake at %d degrees", degrees);
        walk(world, (triple){3 * ahead.x, 3 * ahead.y, 0});
        pass_time(world, 2);
        triple at = rotate_by(world, GROUND, position_of(world, HERO), true);
        assert_near(at.x, 6, 0.3);
        assert_near(at.y, 1.2, 0.01);
        assert_ok(rtk_character_jump(world, HERO, RTK_INT(5)));
        pass_time(world, 0.5);
        assert_near(rotate_by(world, GROUND, position_of(world, HERO), true).y, 2.45, 0.03);
        assert_near(rtk_fix16_to_double(footing_of(world).up.x), up.x, 1e-4);
        finish(world);
    }
}
END_TEST

START_TEST(it_walks_round_a_planet) {
    rtk_world *world = world_from("sphere radius=10 type=static\ncharacter pos=0,10.9,0");
    for (int frame = 0; frame < 60 * 14; frame++) {
        triple at = position_of(world, HERO);
        assert_ok(rtk_character_set_up(world, HERO, rtk_vec3_from_doubles(at.x, at.y, at.z)));
        walk(world, (triple){at.y / 2, -at.x / 2, 0});
        run(world, 1);
        assert_near(length_of(position_of(world, HERO)), 10.9, 0.02);
    }
    triple at = position_of(world, HERO);
    assert_near(atan2(at.x, at.y), 7 - 2 * 3.14159265, 0.1);
    finish(world);
}
END_TEST

START_TEST(the_same_up_stands_it_again_after_a_teleport_and_otherwise_changes_nothing) {
    const rtk_vec3 up = {RTK_INT(3), 0, RTK_INT(4)};
    rtk_world *world = world_from(FLOOR HERO_LINE);
    assert_ok(rtk_character_set_up(world, HERO, up));
    assert_ok(rtk_body_teleport(world, HERO, rtk_pose_identity()));
    assert_ok(rtk_character_set_up(world, HERO, up));
    triple axis = rotate_by(world, HERO, (triple){0, 1, 0}, false);
    assert_near(axis.x, 0.6, 1e-4);
    assert_near(axis.z, 0.8, 1e-4);
    run(world, 1);
    uint64_t before = rtk_world_hash(world);
    assert_ok(rtk_character_set_up(world, HERO, up));
    ck_assert_uint_eq(rtk_world_hash(world), before);
    finish(world);
}
END_TEST

START_TEST(it_stands_up_only_where_there_is_room) {
    rtk_world *world = world_from(FLOOR HERO_LINE "\nbox half=1,0.1,9 pos=3,1.4,0 type=static");
    assert_ok(rtk_character_set_height(world, HERO, RTK_ONE));
    assert_near(position_of(world, HERO).y, 0.5, 1e-3);
    walk(world, (triple){3, 0, 0});
    pass_time(world, 1);
    uint64_t before = rtk_world_hash(world);
    ck_assert_int_eq(rtk_character_set_height(world, HERO, RTK_MILLI(1320)), RTK_NO_HEADROOM);
    ck_assert_int_eq(rtk_character_set_height(world, HERO, RTK_HALF), RTK_BAD_SIZE);
    ck_assert_int_eq(rtk_character_set_up(world, HERO, (rtk_vec3){0}), RTK_BAD_DIRECTION);
    ck_assert_int_eq(rtk_character_knock(world, HERO, (rtk_vec3){0}, -1), RTK_BAD_CHARACTER);
    ck_assert_int_eq(rtk_character_knock(world, GROUND, (rtk_vec3){0}, 1), RTK_WRONG_BODY_TYPE);
    ck_assert_uint_eq(rtk_world_hash(world), before);
    assert_ok(rtk_character_set_height(world, HERO, RTK_MILLI(1280)));
    pass_time(world, 1);
    assert_ok(rtk_character_set_height(world, HERO, RTK_MILLI(1800)));
    pass_time(world, 1);
    assert_near(position_of(world, HERO).y, 0.9, 0.005);
    assert_near(position_of(world, HERO).x, 9, 0.15);
    finish(world);
}
END_TEST

START_TEST(it_rides_a_conveyor_and_walks_on_it) {
    for (int i = 0; i < 2; i++) {
        double speed = i == 0 ? 0.03 : 4;
        rtk_world *world = world_from("world hz=%d\nbox half=99,1,99 pos=0,-1,0 type=static "
                                      "surface_velocity=%f,0,0\n" HERO_LINE,
                                      rates[_i], speed);
        pass_time(world, 3);
        assert_near(velocity_of(world, HERO).x, speed, 0.001);
        walk(world, (triple){-4, 0, 0});
        pass_time(world, 1);
        assert_near(velocity_of(world, HERO).x, speed - 4, 0.001);
        finish(world);
    }
}
END_TEST

START_TEST(it_jumps_up_through_a_one_way_platform_or_falls_back) {
    for (int i = 0; i < 12; i++) {
        double top = i % 2 == 0 ? 1.2 : 2.5;
        double apex = top + (double[]){-1, -0.6, -0.3, -0.1, 0.1, 3}[i / 2];
        rtk_world *world = world_from("world hz=%d\n" FLOOR HERO_LINE
                                      "\nbox half=20,0.1,20 pos=21,%f,0 type=static one_way=0,1,0",
                                      rates[_i], top - 0.1);
        walk(world, (triple){3, 0, 0});
        pass_time(world, 1);
        assert_near(position_of(world, HERO).x, 3, 0.15);
        assert_ok(rtk_character_jump(world, HERO, rtk_fix16_from_double(sqrt(2 * GRAVITY * apex))));
        pass_time(world, 3);
        ck_assert_msg(fabs(position_of(world, HERO).y - 0.9 - (apex > top ? top : 0)) < 0.01,
                      "case %d ends at %f", i, position_of(world, HERO).y);
        ck_assert_int_eq(footing_of(world).footing, RTK_FOOTING_GROUND);
        finish(world);
    }
}
END_TEST

START_TEST(it_walks_through_a_one_way_shape_of_the_body_that_it_stands_on) {
    rtk_world *world = world_from("world hz=%d\n" FLOOR
                                  "shape box half=9,0.02,9 pos=10,1.55,0 one_way=0,1,0\n" HERO_LINE,
                                  rates[_i]);
    walk(world, (triple){3, 0, 0});
    pass_time(world, 2);
    assert_near(position_of(world, HERO).x, 6, 0.15);
    assert_near(position_of(world, HERO).y, 0.9, 0.01);
    finish(world);
}
END_TEST

START_TEST(its_feet_do_not_move_a_dominant_raft) {
    rtk_world *world = world_from("world hz=%d\nbox half=9,0.2,2 pos=0,-0.2,0 mass=100 "
                                  "gravity_scale=0 dominance=1\n" HERO_LINE,
                                  rates[_i]);
    walk(world, (triple){3, 0, 0});
    pass_time(world, 1);
    assert_near(velocity_of(world, HERO).x, 3, 0.01);
    assert_ok(rtk_character_jump(world, HERO, RTK_INT(5)));
    pass_time(world, 0.5);
    assert_near(position_of(world, HERO).y, 0.9 + 1.25, 0.03);
    assert_near(length_of(velocity_of(world, GROUND)), 0, 1e-6);
    finish(world);
}
END_TEST

START_TEST(it_drops_through_ground_that_it_ignores) {
    rtk_world *world = world_from(FLOOR HERO_LINE);
    pass_time(world, 1);
    assert_ok(rtk_body_set_ignored(world, HERO, GROUND, true));
    pass_time(world, 1);
    assert_near(velocity_of(world, HERO).y, -GRAVITY, 0.01);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_knock_takes_control_away_for_its_time, 0, RATES);
    tcase_add_loop_test(tests, grip_follows_the_friction_of_the_ground_or_of_a_pair, 0, RATES);
    tcase_add_loop_test(tests, it_slides_down_ice_by_what_its_feet_cannot_hold, 0, RATES);
    tcase_add_loop_test(tests, it_walks_climbs_and_jumps_alike_whichever_way_is_up, 0, RATES);
    tcase_add_test(tests, it_walks_round_a_planet);
    tcase_add_test(tests,
                   the_same_up_stands_it_again_after_a_teleport_and_otherwise_changes_nothing);
    tcase_add_test(tests, it_stands_up_only_where_there_is_room);
    tcase_add_loop_test(tests, it_rides_a_conveyor_and_walks_on_it, 0, RATES);
    tcase_add_loop_test(tests, it_jumps_up_through_a_one_way_platform_or_falls_back, 0, RATES);
    tcase_add_loop_test(tests, it_walks_through_a_one_way_shape_of_the_body_that_it_stands_on, 0,
                        RATES);
    tcase_add_loop_test(tests, its_feet_do_not_move_a_dominant_raft, 0, RATES);
    tcase_add_test(tests, it_drops_through_ground_that_it_ignores);
}
