/* The calls of <retick/shortcuts.h>. */
#include "tests/engine/lab.h"

START_TEST(a_spawned_body_has_the_mass_of_its_shape) {
    rtk_world *world = world_from(FLOOR);
    rtk_id id = 0;
    rtk_vec3 half = {RTK_HALF, RTK_HALF, RTK_HALF};
    assert_ok(
        rtk_body_spawn(world, RTK_BODY_DYNAMIC, rtk_box(half), (rtk_vec3){0, RTK_INT(2), 0}, &id));
    rtk_wide mass = 0;
    assert_ok(rtk_body_get_mass(world, id, &mass));
    assert_near(rtk_wide_to_double(mass), 1000, 0.01);
    run(world, 90);
    assert_near(position_of(world, id).y, 0.5, 0.005);
    ck_assert_int_eq(rtk_body_spawn(world, RTK_BODY_STATIC, rtk_sphere(0), half, NULL),
                     RTK_BAD_SIZE);
    finish(world);
}
END_TEST

START_TEST(only_a_real_change_of_filter_or_of_play_wakes_anything) {
    rtk_world *world =
        world_from(FLOOR "box half=1,1,1 pos=0,1,0\nshape sphere radius=1 pos=1,0,0");
    run(world, 90);
    assert_ok(rtk_body_set_enabled(world, 1, true));
    assert_ok(rtk_body_set_filter(world, 2, 1, UINT32_MAX));
    ck_assert(state_of(world, 2).asleep);
    assert_ok(_i == 0 ? rtk_body_set_enabled(world, 1, false)
                      : rtk_body_set_filter(world, 2, 2, 2));
    run(world, 60);
    assert_near(velocity_of(world, 2).y, -GRAVITY, 0.01);
    ck_assert_int_eq(rtk_body_set_enabled(world, 9, true), RTK_UNKNOWN_BODY);
    finish(world);
}
END_TEST

START_TEST(a_blast_falls_off_with_the_distance_to_each_body) {
    rtk_world *world = world_from("sphere radius=1 pos=3,0,0 mass=1 asleep=on\n"
                                  "sphere radius=1 pos=0,0,-6 mass=100\n"
                                  "sphere radius=1 pos=0,12,0\n"
                                  "box half=0.2,0.2,0.2\n"
                                  "body pos=-6,0,0\nshape sphere radius=1 pos=-2,0,0\n"
                                  "shape sphere radius=1 pos=2,0,0\n"
                                  "sphere radius=1 pos=0,-3,0 layers=5\n"
                                  "box half=1,1,1 pos=0,0,3 type=static");
    rtk_blast blast = {
        .radius = RTK_INT(10), .speed = RTK_INT(20), .max_impulse = RTK_WIDE_INT(400)};
    rtk_filter filter = rtk_filter_defaults();
    filter.mask = 1;
    assert_ok(rtk_world_blast(world, &blast, &filter));
    assert_near(velocity_of(world, 1).x, 16, 0.01);
    ck_assert(!state_of(world, 1).asleep);
    assert_near(velocity_of(world, 2).z, -2, 0.01);
    assert_near(length_of(velocity_of(world, 3)), 0, 1e-9);
    assert_near(velocity_of(world, 4).y, 20, 0.01);
    assert_near(velocity_of(world, 5).x, -14, 0.01);
    assert_near(length_of(velocity_of(world, 6)), 0, 1e-9);

    uint64_t before = rtk_world_hash(world);
    blast.speed = -1;
    ck_assert_int_eq(rtk_world_blast(world, &blast, NULL), RTK_BAD_SPEED);
    blast.radius = 0;
    ck_assert_int_eq(rtk_world_blast(world, &blast, NULL), RTK_BAD_SIZE);
    ck_assert_uint_eq(rtk_world_hash(world), before);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_spawned_body_has_the_mass_of_its_shape);
    tcase_add_loop_test(tests, only_a_real_change_of_filter_or_of_play_wakes_anything, 0, 2);
    tcase_add_test(tests, a_blast_falls_off_with_the_distance_to_each_body);
}
