/* Conveyors, one-way shapes, materials, ignored pairs and dominance, against mechanics. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/engine/lab.h"

enum {
    GROUND = 1,
    FIRST = 2,
    SECOND = 3,
    RATES = 4
};

static const int rates[RATES] = {10, 30, 60, 240};

#define BELT "box half=500,1,500 pos=0,-1,0 type=static surface_velocity=%f,0,0\n"

/* Friction brings it up to speed at 0.6 g. */
START_TEST(a_crate_reaches_the_speed_of_a_belt) {
    for (int i = 0; i < 4; i++) {
        double speed = (double[]){0.02, 1, 6, 30}[i];
        rtk_world *world =
            world_from("world hz=%d\n" BELT "box half=1,0.2,1 pos=0,0.2,0", rates[_i], speed);
        pass_time(world, 0.5);
        assert_near(velocity_of(world, FIRST).x, fmin(speed, 3), fmin(speed, 3) * 0.02);
        pass_time(world, 1 + speed / 6);
        assert_near(velocity_of(world, FIRST).x, speed, speed * 0.005);
        finish(world);
    }
}
END_TEST

/* A slab of 100 kg, the first body, on two light skids. */
#define SLEDGE                                                                                     \
    "box half=1,0.1,1 pos=0,0.3,0 mass=100 name=slab\n"                                            \
    "box half=0.1,0.1,1 pos=-0.9,0.1,0 mass=0.5 name=back\n"                                       \
    "box half=0.1,0.1,1 pos=0.9,0.1,0 mass=0.5 name=front\n"                                       \
    "joint weld a=slab b=back anchor=-0.9,0.2,0\n"                                                 \
    "joint weld a=slab b=front anchor=0.9,0.2,0\n"

START_TEST(jointed_things_reach_the_speed_of_a_belt) {
    rtk_world *world = world_from("world hz=%d\n" BELT SLEDGE, rates[_i], 2.0);
    pass_time(world, 0.2);
    assert_near(velocity_of(world, FIRST).x, 1.2, 0.024);
    pass_time(world, 0.8);
    assert_near(velocity_of(world, FIRST).x, 2, 0.01);
    finish(world);

    world = world_from("world hz=%d\n" BELT "ragdoll pos=0,0.3,0 turn=1,0,0,-90deg muscle_hz=4",
                       rates[_i], 2.0);
    pass_time(world, 2);
    assert_near(velocity_of(world, FIRST).x, 2, 0.01);
    finish(world);
}
END_TEST

/* The block meets the light skid, and pushes the whole sledge. */
START_TEST(a_dominant_body_is_not_slowed_by_an_assembly) {
    rtk_world *world =
        world_from("world hz=%d gravity=0,0,0\n"
                   "box half=0.5,0.05,0.5 pos=-1.6,0.1,0 vel=0.5,0,0 mass=50 dominance=1\n" SLEDGE,
                   rates[_i]);
    pass_time(world, 1);
    assert_near(velocity_of(world, 1).x, 0.5, 0.5e-4);
    ck_assert_double_gt(position_of(world, 2).x, 0.3);
    finish(world);
}
END_TEST

/* Angular momentum about the contact is kept, whether it is set down or lands with a bounce. */
START_TEST(a_ball_reaches_two_sevenths_of_it) {
    for (int i = 0; i < 6; i++) {
        double radius = (double[]){0.02, 0.5, 5}[i % 3];
        rtk_world *world = world_from("world hz=%d\n" BELT "sphere radius=%f pos=0,%f,0", rates[_i],
                                      3.5, radius, radius + (i < 3 ? 0 : 5));
        pass_time(world, 3);
        assert_near(velocity_of(world, FIRST).x, 1, 0.02);
        assert_near(spin_of(world, FIRST).z * radius, 2.5, 0.05);
        finish(world);
    }
}
END_TEST

START_TEST(a_belt_is_in_the_frame_of_its_shape_and_pushes_its_own_body) {
    rtk_world *world =
        world_from("world hz=%d\n" FLOOR
                   "box half=1,0.2,1 pos=0,0.2,0 turn=0,1,0,90deg surface_velocity=2,0,0",
                   rates[_i]);
    pass_time(world, 2);
    assert_near(velocity_of(world, FIRST).z, 2, 0.01);
    assert_near(velocity_of(world, FIRST).x, 0, 0.01);
    finish(world);
}
END_TEST

START_TEST(starting_a_belt_wakes_what_lies_on_it) {
    rtk_world *world = world_from(FLOOR "box half=1,0.2,1 pos=0,0.2,0");
    run(world, 60);
    rtk_surface surface = {0};
    assert_ok(rtk_body_set_surface(world, GROUND, 0, &surface));
    ck_assert(state_of(world, FIRST).asleep);
    surface.velocity.z = RTK_ONE;
    assert_ok(rtk_body_set_surface(world, GROUND, 0, &surface));
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, GROUND, 0, &shape));
    assert_ok(rtk_body_set_shape(world, GROUND, 0, &shape));
    run(world, 60);
    assert_near(velocity_of(world, FIRST).z, 1, 0.005);
    finish(world);
}
END_TEST

/* Its top is at 3 m. */
#define PLATFORM "box half=20,%f,20 pos=0,%f,0 type=%s one_way=0,1,0\n"

static const char *const jumpers[] = {
    "sphere radius=0.5", "box half=0.5,0.5,0.5", "capsule radius=0.2 half_height=0.3 lock=spin",
    "body lock=spin", /* a dumbbell, with a gap that a thin platform fits in */
};

/* Throws a body 1 m tall from the floor, so that its bottom would reach `apex`. */
static double height_after_throw(int hz, int jumper, double thickness, double apex) {
    rtk_world *world = world_from(
        "world hz=%d\n" FLOOR PLATFORM "%s pos=0,0.5,0 vel=0,%f,0\n%s", hz, thickness / 2,
        3 - thickness / 2, jumper % 2 == 0 ? "static" : "kinematic", jumpers[jumper],
        sqrt(2 * GRAVITY * apex),
        jumper == 3 ? "shape sphere radius=0.1 pos=0,0.4,0\nshape sphere radius=0.1 pos=0,-0.4,0"
                    : "");
    pass_time(world, 2 * sqrt(2 * apex / GRAVITY) + 1);
    double bottom = position_of(world, SECOND).y - 0.5;
    finish(world);
    return bottom;
}

START_TEST(a_body_that_gets_only_part_of_the_way_through_falls_back) {
    const double apexes[] = {2.1, 2.3, 2.5, 2.7, 2.9, 3.1, 4, 45};
    for (int jumper = 0; jumper < 4; jumper++) {
        for (int i = 0; i < 16; i++) {
            double apex = apexes[i / 2];
            double bottom = height_after_throw(rates[_i], jumper, i % 2 == 0 ? 0.02 : 0.6, apex);
            ck_assert_msg(fabs(bottom - (apex > 3 ? 3 : 0)) < 0.01, "%s, case %d ends at %f",
                          jumpers[jumper], i, bottom);
        }
    }
}
END_TEST

START_TEST(a_one_way_wall_stops_a_shot_from_one_side_only) {
    for (int i = 0; i < 8; i++) {
        double speed = (double[]){2, 20, 100, 240}[i / 2];
        double side = i % 2 == 0 ? 1 : -1;
        rtk_world *world =
            world_from("world hz=%d gravity=0,0,0\nbox half=5,0.01,5 type=static turn=0,0,1,-90deg "
                       "one_way=0,3,0\nbox half=0.05,0.05,0.05 pos=%f,0,0 vel=%f,0,0 spin=0,0,%f",
                       rates[_i], side, -side * speed, i < 4 ? 0 : 40.0);
        pass_time(world, 1);
        if (side > 0) {
            ck_assert_double_gt(position_of(world, FIRST).x, 0);
        } else {
            assert_near(position_of(world, FIRST).x, speed - 1, speed * 1e-3);
        }
        finish(world);
    }
}
END_TEST

static double sliding_distance(const char *settings, const char *floor, const char *crate) {
    rtk_world *world = world_from("%s\nbox half=99,1,99 pos=0,-1,0 type=static %s\n"
                                  "box half=1,0.1,1 pos=0,0.1,0 vel=5,0,0 %s",
                                  settings, floor, crate);
    pass_time(world, 4);
    double distance = position_of(world, FIRST).x;
    finish(world);
    return distance;
}

START_TEST(materials_combine_as_the_world_says) {
    static const struct {
        const char *settings;
        double friction;
    } cases[] = {
        {"world friction_combine=default", 0.4},
        {"world friction_combine=geometric_mean", 0.4},
        {"world friction_combine=mean", 0.5},
        {"world friction_combine=smaller", 0.2},
        {"world friction_combine=larger", 0.8},
        {"world friction_combine=product", 0.16},
        {"materials a=7 b=3 friction=1\nmaterials a=3 b=3 friction=2", 1},
        {"materials a=7 b=7 friction=1", 0.4},
    };
    double expected = 25 / (2 * GRAVITY * cases[_i].friction);
    assert_near(
        sliding_distance(cases[_i].settings, "friction=0.8 material=3", "friction=0.2 material=7"),
        expected, expected * 0.02);
}
END_TEST

START_TEST(a_pair_gives_its_restitution_and_acts_on_contacts_that_exist) {
    rtk_world *world = world_from("world gravity=0,0,0\nbox half=9,1,9 pos=0,-1,0 type=static\n"
                                  "sphere radius=0.5 pos=0,1,0 vel=0,-10,0 material=255\n"
                                  "materials a=0 b=255 friction=0.5 restitution=0.75");
    run(world, 10);
    assert_near(velocity_of(world, FIRST).y, 7.5, 0.05);
    finish(world);

    world = world_from("world gravity=3,-10,0\n" FLOOR "box half=1,0.1,1 pos=0,0.1,0");
    run(world, 60);
    ck_assert(state_of(world, FIRST).asleep);
    rtk_material_pair pair = {.friction = RTK_MILLI(100)};
    assert_ok(rtk_world_set_material_pair(world, &pair));
    run(world, 60);
    assert_near(velocity_of(world, FIRST).x, 2, 0.04);
    assert_ok(rtk_world_remove_material_pair(world, 0, 0));
    run(world, 60);
    assert_near(velocity_of(world, FIRST).x, 0, 0.001);
    finish(world);
}
END_TEST

START_TEST(pairs_are_kept_through_other_changes_and_a_snapshot) {
    rtk_world *world = world_from(FLOOR);
    for (uint32_t i = 0; i < RTK_MAX_MATERIAL_PAIRS; i++) {
        rtk_material_pair pair = {.a = 255 - i * 7 % 200, .b = i / 200, .friction = (fix16_t)i};
        assert_ok(rtk_world_set_material_pair(world, &pair));
    }
    ck_assert_int_eq(rtk_world_set_material_pair(world, &(rtk_material_pair){.a = 9, .b = 9}),
                     RTK_LIMIT_REACHED);
    assert_ok(rtk_world_set_combine(world, RTK_COMBINE_MEAN, RTK_COMBINE_PRODUCT));
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = 30;
    assert_ok(rtk_world_set_settings(world, &settings));
    saved_world saved = save(world);
    rtk_world *copy = world_from(FLOOR);
    assert_ok(rtk_world_restore(copy, saved.bytes, saved.size, NULL));
    for (uint32_t i = 0; i < RTK_MAX_MATERIAL_PAIRS; i++) {
        rtk_material_pair pair;
        assert_ok(rtk_world_get_material_pair(copy, i / 200, 255 - i * 7 % 200, &pair));
        ck_assert_int_eq(pair.friction, (fix16_t)i);
    }
    rtk_combine friction = RTK_COMBINE_DEFAULT;
    rtk_combine restitution = RTK_COMBINE_DEFAULT;
    rtk_world_get_combine(copy, &friction, &restitution);
    ck_assert(friction == RTK_COMBINE_MEAN && restitution == RTK_COMBINE_PRODUCT);
    free(saved.bytes);
    finish(copy);
    finish(world);
}
END_TEST

START_TEST(an_ignored_pair_passes_and_no_other_does) {
    rtk_world *world = world_from("world hz=%d\n" FLOOR "box half=1,1,1 pos=0,1,0\n"
                                  "box half=0.5,0.5,0.5 pos=0,2.5,0\n"
                                  "sphere radius=0.1 pos=-9,1,0 vel=200,0,0 gravity_scale=0\n"
                                  "ignore a=1 b=3\nignore a=3 b=2",
                                  rates[_i]);
    pass_time(world, 2);
    assert_near(velocity_of(world, 4).x, 200, 1e-3);
    assert_near(position_of(world, SECOND).y, 2.5, 0.01);
    assert_ok(rtk_body_set_ignored(world, SECOND, FIRST, true));
    ck_assert(rtk_body_ignores(world, FIRST, SECOND) && !rtk_body_ignores(world, FIRST, GROUND));
    pass_time(world, 2);
    assert_near(position_of(world, SECOND).y, 0.5, 0.01);
    assert_ok(rtk_body_set_ignored(world, FIRST, SECOND, false));
    ck_assert(!rtk_body_ignores(world, FIRST, SECOND) && rtk_body_ignores(world, FIRST, 4));
    finish(world);
}
END_TEST

START_TEST(the_rule_does_not_pass_to_a_new_body_of_the_same_id) {
    rtk_world *world = world_from(FLOOR "sphere radius=1 pos=0,1,0\nignore a=0 b=1");
    assert_ok(rtk_body_destroy(world, FIRST));
    run(world, 1);
    rtk_body_def def = rtk_body_defaults();
    def.id = FIRST;
    assert_ok(rtk_body_create(world, &def, NULL, 0, NULL));
    ck_assert(!rtk_body_ignores(world, GROUND, FIRST));
    finish(world);
}
END_TEST

/* As a wall that moves would: the other leaves at (1 + e) times its speed. Either may own the pair.
 */
START_TEST(a_dominant_body_pushes_and_is_not_pushed) {
    for (int i = 0; i < 12; i++) {
        double speed = (double[]){0.5, 10, 100}[i % 3];
        double radius = i / 3 % 2 == 0 ? 0.3 : 0.7;
        double mass = i < 6 ? 0.01 : 100;
        rtk_world *world = world_from(
            "world hz=%d gravity=0,0,0\nsphere radius=%f vel=%f,0,0 mass=%f restitution=0.5\n"
            "sphere radius=0.5 pos=1.5,0,0 dominance=-1",
            rates[_i], radius, speed, mass);
        pass_time(world, 2);
        assert_near(velocity_of(world, 1).x, speed, speed * 1e-4);
        assert_near(position_of(world, 1).x, 2 * speed, speed * 1e-3);
        assert_near(velocity_of(world, 2).x, speed < 1 ? speed : 1.5 * speed, speed * 0.02);
        finish(world);
    }
}
END_TEST

START_TEST(the_force_on_a_dominant_body_is_the_weight_of_the_other) {
    rtk_world *world = world_from("box half=1,1,1 gravity_scale=0 mass=0.1 can_sleep=off\n"
                                  "box half=%f,0.5,0.5 pos=0,1.5,0 mass=30",
                                  _i == 0 ? 0.5 : 3.0);
    assert_ok(rtk_body_set_dominance(world, 1, 5));
    int32_t dominance = 0;
    assert_ok(rtk_body_get_dominance(world, 1, &dominance));
    ck_assert_int_eq(dominance, 5);
    run(world, 60);
    rtk_contact contact;
    uint32_t count = 0;
    assert_ok(rtk_body_contacts(world, 1, &contact, 1, &count));
    assert_near(rtk_wide_to_double(contact.force), 300, 3);
    assert_near(position_of(world, 1).y, 0, 1e-6);
    finish(world);
}
END_TEST

START_TEST(bad_rules_are_refused_and_change_nothing) {
    rtk_world *world = world_from(FLOOR "sphere radius=1");
    uint64_t before = rtk_world_hash(world);
    rtk_surface surface = {.one_way = true};
    ck_assert_int_eq(rtk_body_set_surface(world, GROUND, 0, &surface), RTK_BAD_DIRECTION);
    surface = (rtk_surface){.material = RTK_MAX_MATERIALS};
    ck_assert_int_eq(rtk_body_set_surface(world, GROUND, 0, &surface), RTK_UNKNOWN_MATERIAL);
    surface = (rtk_surface){.velocity.y = RTK_INT(RTK_MAX_SPEED) + 1};
    ck_assert_int_eq(rtk_body_set_surface(world, GROUND, 0, &surface), RTK_BAD_SPEED);
    ck_assert_int_eq(rtk_body_get_surface(world, GROUND, 1, &surface), RTK_UNKNOWN_SHAPE);
    ck_assert_int_eq(rtk_body_set_surface(world, 9, 0, &surface), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_body_set_dominance(world, 9, 1), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_body_set_ignored(world, FIRST, 9, true), RTK_UNKNOWN_BODY);
    ck_assert_int_eq(rtk_body_set_ignored(world, FIRST, FIRST, true), RTK_BAD_ARGUMENT);
    rtk_material_pair pair = {.b = RTK_MAX_MATERIALS};
    ck_assert_int_eq(rtk_world_set_material_pair(world, &pair), RTK_UNKNOWN_MATERIAL);
    pair = (rtk_material_pair){.friction = -1};
    ck_assert_int_eq(rtk_world_set_material_pair(world, &pair), RTK_BAD_MATERIAL);
    ck_assert_int_eq(rtk_world_remove_material_pair(world, 1, 2), RTK_NOT_FOUND);
    ck_assert_int_eq(rtk_world_set_combine(world, (rtk_combine)9, RTK_COMBINE_MEAN),
                     RTK_BAD_ARGUMENT);
    ck_assert_uint_eq(rtk_world_hash(world), before);
    finish(world);
}
END_TEST

START_TEST(a_scene_names_the_line_and_the_cause_of_a_bad_rule) {
    static const char *const cases[][2] = {
        {"box half=1,1,1 one_way=0,0,0", "direction"},
        {"box half=1,1,1 material=256", "0 to 255"},
        {"box half=1,1,1 dominance=0.5", "whole number"},
        {"box half=1,1,1 surface_velocity=241,0,0", "240 m/s"},
        {"materials a=1 b=300 friction=1", "no such material"},
        {"materials a=1 b=2", "friction"},
        {"ignore a=0 b=0", "same body"},
        {"wheel pos=0,0,0", "vehicle"},
    };
    char text[200];
    int size = snprintf(text, sizeof text, FLOOR "%s", cases[_i][0]);
    rtk_scene *scene = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_scene_parse(text, (size_t)size, NULL, NULL, &scene, &error),
                     RTK_BAD_SCENE);
    ck_assert_msg(error.line == 2 && strstr(error.message, cases[_i][1]) != NULL, "%s",
                  error.message);
}
END_TEST

START_TEST(rules_in_a_scene_reach_further_shapes_and_leave_bodies_asleep) {
    rtk_world *world = world_from("body asleep=on material=4 dominance=2\nshape sphere radius=1\n"
                                  "shape sphere radius=1 material=5 one_way=0,0,2\n"
                                  "sphere radius=1 pos=9,0,0\nignore a=0 b=1");
    rtk_surface surface;
    assert_ok(rtk_body_get_surface(world, 1, 0, &surface));
    ck_assert(surface.material == 4 && !surface.one_way);
    assert_ok(rtk_body_get_surface(world, 1, 1, &surface));
    ck_assert(surface.material == 5 && surface.one_way && surface.solid_side.z == RTK_INT(2));
    ck_assert(state_of(world, 1).asleep);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_crate_reaches_the_speed_of_a_belt, 0, RATES);
    tcase_add_loop_test(tests, jointed_things_reach_the_speed_of_a_belt, 0, RATES);
    tcase_add_loop_test(tests, a_dominant_body_is_not_slowed_by_an_assembly, 0, RATES);
    tcase_add_loop_test(tests, a_ball_reaches_two_sevenths_of_it, 0, RATES);
    tcase_add_loop_test(tests, a_belt_is_in_the_frame_of_its_shape_and_pushes_its_own_body, 0,
                        RATES);
    tcase_add_test(tests, starting_a_belt_wakes_what_lies_on_it);
    tcase_add_loop_test(tests, a_body_that_gets_only_part_of_the_way_through_falls_back, 0, RATES);
    tcase_add_loop_test(tests, a_one_way_wall_stops_a_shot_from_one_side_only, 0, RATES);
    tcase_add_loop_test(tests, materials_combine_as_the_world_says, 0, 8);
    tcase_add_test(tests, a_pair_gives_its_restitution_and_acts_on_contacts_that_exist);
    tcase_add_test(tests, pairs_are_kept_through_other_changes_and_a_snapshot);
    tcase_add_loop_test(tests, an_ignored_pair_passes_and_no_other_does, 0, RATES);
    tcase_add_test(tests, the_rule_does_not_pass_to_a_new_body_of_the_same_id);
    tcase_add_loop_test(tests, a_dominant_body_pushes_and_is_not_pushed, 0, RATES);
    tcase_add_loop_test(tests, the_force_on_a_dominant_body_is_the_weight_of_the_other, 0, 2);
    tcase_add_test(tests, bad_rules_are_refused_and_change_nothing);
    tcase_add_loop_test(tests, a_scene_names_the_line_and_the_cause_of_a_bad_rule, 0, 8);
    tcase_add_test(tests, rules_in_a_scene_reach_further_shapes_and_leave_bodies_asleep);
}
