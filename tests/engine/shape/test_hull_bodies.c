/* Bodies of hulls, against mechanics. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/engine/lab.h"

#define CUBE "hull points=-1,-1,-1,1,-1,-1,-1,1,-1,1,1,-1,-1,-1,1,1,-1,1,-1,1,1,1,1,1"
#define ROCK                                                                                       \
    "hull "                                                                                        \
    "points=1,0.1,0,-0.9,0,0.2,0,0.8,0.1,0.1,-0.7,0,0,0.2,0.9,0.2,0,-1,0.6,0.6,0.5,-0.5,-0.5,0.5"

static const double PI = 3.141592653589793;

enum {
    MINUTE = 3600,
    STOREYS = 10,
};

static int repeats(int usual) {
    return long_tests() ? 10 * usual : usual;
}

/* Scene text for a prism that is a metre high and two across. Its points are turned about y, and
 * each is lifted or lowered by up to `roughness`. The next call overwrites it. */
static const char *prism(int sides, double turn, double roughness) {
    static char text[2048];
    int used = snprintf(text, sizeof text, "hull points=");
    for (int i = 0; i < 2 * sides; i++) {
        double angle = turn + 2 * PI * (i % sides) / sides;
        double y = (i < sides ? -0.5 : 0.5) + roughness * sin(17.0 * i + 31 * turn);
        used += snprintf(text + used, sizeof text - (size_t)used, "%s%.5f,%.5f,%.5f",
                         i > 0 ? "," : "", cos(angle), y, sin(angle));
    }
    return text;
}

/* The top's sag and drift are bounded by Box3D 0.1.0's on the same tower, in metres. In Box3D the
 * last one falls. Its roughness may lower each storey by twice itself and tilt it by as much. */
static const struct {
    int sides;
    double twist; /* from each storey to the next */
    double roughness;
    double size;
    double sag;
    double drift;
} towers[] = {{4, 0, 0, 0.7, 0.0326, 0.0005},  {3, 0, 0, 1, 0.0428, 0.0958},
              {6, 0.3, 0, 1, 0.0252, 0.0047},  {32, 0.05, 0, 1, 0.0262, 0.0113},
              {6, 0, 0, 0.1, 0.0358, 0.0758},  {8, 0.2, 0, 5, 0.0262, 0.0125},
              {7, 0, 0, 0.25, 0.0294, 0.0377}, {6, 0.4, 0.0005, 1, 0.0352, 0.055}};

START_TEST(a_tower_of_ten_stands) {
    double size = towers[_i].size;
    rtk_world *world = world_from("world sleep=off\n" FLOOR);
    rtk_id top = 0;
    for (int i = 0; i < STOREYS; i++) {
        top = add_bodies(world, "%s scale=%f pos=0,%f,0",
                         prism(towers[_i].sides, towers[_i].twist * i, towers[_i].roughness), size,
                         size * (i + 0.5));
    }
    triple start = position_of(world, top);
    run(world, MINUTE);
    triple end = position_of(world, top);
    assert_near(end.y, start.y, towers[_i].sag);
    assert_near(hypot(end.x - start.x, end.z - start.z), 0, towers[_i].drift);
    ck_assert_double_lt(length_of(velocity_of(world, top)), 0.01);
    finish(world);
}
END_TEST

/* It slides v^2 / 2 mu g, on a box or on another hull. */
START_TEST(a_hull_slides_as_far_as_friction_allows) {
    const double speeds[] = {1, 5, 30};
    double speed = speeds[_i % 3];
    rtk_world *world =
        world_from("%s pos=0,-1,0 type=static friction=0.3\n%s pos=0,0.5,0 vel=%f,0,0 friction=0.3",
                   _i < 3 ? "box half=200,1,200" : CUBE " scale=200,1,200", prism(7, 0, 0), speed);
    run(world, 700);
    double distance = speed * speed / (2 * 0.3 * GRAVITY);
    assert_near(position_of(world, 2).x, distance, 0.01 * distance + speed / 240);
    assert_near(position_of(world, 2).z, 0, 0.001 * distance);
    ck_assert(state_of(world, 2).asleep);
    finish(world);
}
END_TEST

/* A hexagonal prism on its side tips at 30 degrees, when its centre passes over its edge. */
START_TEST(a_hexagon_tips_on_a_slope_of_thirty_degrees) {
    double slope = (_i == 0 ? 29 : 31) * PI / 180;
    rtk_world *world =
        world_from("world gravity=%f,%f,0\n"
                   "box half=100,1,100 pos=0,-1,0 type=static friction=2\n"
                   "%s pos=0,%f,0 turn=1,0,0,90deg friction=2",
                   GRAVITY * sin(slope), -GRAVITY * cos(slope), prism(6, 0, 0), sqrt(0.75));
    run(world, 300);
    ck_assert(_i == 0 ? position_of(world, 2).x < 0.01 : position_of(world, 2).x > 5);
    finish(world);
}
END_TEST

/* None may be more than a millimetre below it. */
static uint32_t count_vertices_on_floor(const rtk_world *world, rtk_id id) {
    rtk_shape_def shape;
    rtk_pose pose;
    assert_ok(rtk_body_get_shape(world, id, 0, &shape));
    assert_ok(rtk_body_get_pose(world, id, &pose));
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t count = rtk_hull_vertices(shape.geometry.baked, vertices, RTK_MAX_HULL_VERTICES);
    uint32_t touching = 0;
    for (uint32_t i = 0; i < count; i++) {
        fix16_t height = rtk_pose_to_world(pose, vertices[i]).y;
        ck_assert_int_gt(height, -RTK_MILLI(1));
        touching += height < RTK_MILLI(1);
    }
    return touching;
}

/* Each is dropped in another attitude, and must end at rest on a face without sinking in. */
START_TEST(a_rock_tumbles_to_rest_on_the_floor) {
    for (int number = 0; number < repeats(10); number++) {
        rtk_world *world = world_from(
            "%s pos=0,-1,0 type=static\n" ROCK " pos=0,3,0 turn=1,%d,2,%d spin=%d,1,-3",
            _i == 0 ? "box half=50,1,50" : CUBE " scale=50,1,50", number % 7, number, number % 9);
        run(world, 600);
        ck_assert(state_of(world, 2).asleep);
        ck_assert_uint_ge(count_vertices_on_floor(world, 2), 3);
        finish(world);
    }
}
END_TEST

static const char *const MISSILES[] = {ROCK " scale=0.1", ROCK " scale=0.1", "sphere radius=0.1",
                                       "capsule radius=0.05 half_height=0.1",
                                       "box half=0.1,0.05,0.08"};

/* The wall is 2 cm thick. The first missile meets a box, and the others a hull. */
START_TEST(nothing_passes_a_thin_wall) {
    const double speeds[] = {3, 20, 100, 240};
    const int rates[] = {20, 60, 144};
    for (int number = 0; number < repeats(60); number++) {
        double speed = speeds[number % 4];
        int hz = rates[number % 3];
        rtk_world *world = world_from(
            "world gravity=0,0,0 hz=%d\n%s type=static\n%s pos=%f,0,0 vel=%f,0,0 turn=1,2,3,%d "
            "spin=0,%d,5",
            hz, _i == 0 ? "box half=0.01,500,500" : CUBE " scale=0.01,500,500", MISSILES[_i],
            -0.2 - speed * (1 + fmod(0.37 * number, 1)) / hz, speed, number, number % 5 * 10);
        for (int frame = 0; frame < 20; frame++) {
            run(world, 1);
            ck_assert_double_lt(position_of(world, 2).x, 0);
        }
        ck_assert_double_lt(velocity_of(world, 2).x, 0.9 * speed);
        finish(world);
    }
}
END_TEST

/* A plank 20 m from its axle turns at 25 degrees a second, and so sweeps 15 cm in a frame. */
/* The deck is 20 m from its axle, and sweeps 15 cm in a frame. */
static triple ride_on(const char *deck) {
    const double spin = 25 * PI / 180;
    rtk_world *world = world_from("body type=kinematic spin=0,%f,0\nshape %s pos=20,-0.5,0\n"
                                  "box half=0.2,0.1,0.2 pos=20,0.1,0 vel=0,0,%f spin=0,%f,0",
                                  spin, deck, -20 * spin, spin);
    run(world, 600);
    triple at = position_of(world, 2);
    finish(world);
    return at;
}

START_TEST(a_turning_hull_carries_a_crate_as_a_box_does) {
    triple on_hull = ride_on(CUBE " scale=2,0.5,2");
    triple on_box = ride_on("box half=2,0.5,2");
    assert_near(hypot(on_hull.x - on_box.x, on_hull.z - on_box.z), 0, 0.01);
    assert_near(on_hull.y, 0.1, 0.002);
}
END_TEST

/* A paddle 20 m from its axle sweeps up to 30 cm in a frame. With no bounce, a ball leaves at the
 * paddle's speed; and one that it only passes is left alone. */
START_TEST(a_turning_hull_strikes_only_what_it_meets) {
    for (int number = 0; number < repeats(20); number++) {
        double spin = 0.1 + 0.8 * fmod(0.618 * number, 1);
        rtk_world *world = world_from(
            NO_GRAVITY "body type=kinematic spin=0,%f,0\nshape " CUBE
                       " scale=2,0.5,0.02 pos=20,0,0\n"
                       "sphere radius=0.05 pos=20,0,-0.5\nsphere radius=0.05 pos=20,0.56,-0.5",
            spin);
        run(world, (int)(0.5 / (20 * spin) * 60) + 3);
        assert_near(-velocity_of(world, 2).z, 20 * spin, 0.02 * 20 * spin);
        assert_near(length_of(velocity_of(world, 3)), 0, 1e-9);
        finish(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_tower_of_ten_stands, 0, sizeof towers / sizeof *towers);
    tcase_add_loop_test(tests, a_hull_slides_as_far_as_friction_allows, 0, 6);
    tcase_add_loop_test(tests, a_hexagon_tips_on_a_slope_of_thirty_degrees, 0, 2);
    tcase_add_loop_test(tests, a_rock_tumbles_to_rest_on_the_floor, 0, 2);
    tcase_add_loop_test(tests, nothing_passes_a_thin_wall, 0, sizeof MISSILES / sizeof *MISSILES);
    tcase_add_test(tests, a_turning_hull_carries_a_crate_as_a_box_does);
    tcase_add_test(tests, a_turning_hull_strikes_only_what_it_meets);
}
