/* Stacks stand for a minute. */
#include "tests/engine/lab.h"

enum {
    MINUTE = 3600,
    STOREYS = 20,
};

/* In metres. The sags are those of Box3D 0.1.0 on the same scenes. */
static const struct {
    const char *path;
    double sag;
} stacks[] = {
    {"scenes/tower.scene", 0.108},
    {"scenes/pyramid.scene", 0.028},
    {"scenes/heavy.scene", 0.036},
};

static void assert_stands(rtk_world *world, double most_sag, double most_drift) {
    rtk_id top = rtk_world_bodies(world, NULL, 0);
    triple start = position_of(world, top);
    run(world, MINUTE);
    triple end = position_of(world, top);
    ck_assert_double_lt(fabs(start.y - end.y), most_sag);
    ck_assert_double_lt(hypot(end.x - start.x, end.z - start.z), most_drift);
    ck_assert_double_lt(length_of(velocity_of(world, top)), 0.01);
    finish(world);
}

START_TEST(the_reference_stacks_stand) {
    assert_stands(world_from_file(stacks[_i].path, RTK_SIMD_AUTO), stacks[_i].sag, 0.015);
}
END_TEST

static rtk_world *tower_of(double size, double far) {
    rtk_world *world = world_from("world sleep=off\nbox half=40,1,40 pos=%f,%f,%f type=static", far,
                                  far - 1, -far);
    for (int i = 0; i < STOREYS; i++) {
        add_bodies(world, "box half=%f,%f,%f pos=%f,%f,%f", size / 2, size / 2, size / 2, far,
                   far + size * (i + 0.5), -far);
    }
    return world;
}

START_TEST(towers_of_small_and_large_cubes_stand) {
    assert_stands(tower_of(_i == 0 ? 0.1 : 10, 0), stacks[0].sag, 0.015);
}
END_TEST

START_TEST(a_tower_far_from_the_origin_stands) {
    assert_stands(tower_of(1, 30000), stacks[0].sag, 0.015);
}
END_TEST

/* A contact is a spring of 40 Hz between bodies, and of 60 Hz on the ground, for the mass that its
 * points move. The four corners of a cube together move its own mass. */
START_TEST(a_cube_bears_a_thousand_times_its_mass) {
    rtk_world *world = world_from("world sleep=off\n" FLOOR "box half=0.5,0.5,0.5 pos=0,0.5,0\n"
                                  "box half=0.5,0.5,0.5 pos=0,1.5,0 mass=1000");
    const double per_hertz = 2 * RTK_PI / (double)RTK_ONE;
    double sag = 1001 * GRAVITY * (pow(40 * per_hertz, -2) + pow(60 * per_hertz, -2));
    assert_stands(world, 1.01 * sag, 0.015);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_reference_stacks_stand, 0, 3);
    tcase_add_loop_test(tests, towers_of_small_and_large_cubes_stand, 0, 2);
    tcase_add_test(tests, a_tower_far_from_the_origin_stands);
    tcase_add_test(tests, a_cube_bears_a_thousand_times_its_mass);
}
