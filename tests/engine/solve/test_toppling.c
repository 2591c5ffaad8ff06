/* Barrels that are pulled over. One topples once its load passes outside its foot, whichever way
 * that is. On four fixed points it would give way at 71% of that. */
#include <stdio.h>

#include <retick/mesh.h>

#include "tests/engine/lab.h"

enum {
    BARREL = 1,
    MOST_SIDES = 24,
    WAYS = 5,
};

static const double PI = 3.14159265358979;
static const double TALLNESS = 2.5;                  /* half the height, over the radius */
static const double CONTACT_RATE = 2 * 3.14159 * 60; /* rad/s: a contact is a spring of 60 Hz */

typedef struct barrel {
    int sides; /* 0 for a cylinder */
    double radius;
} barrel;

static const barrel barrels[] = {{0, 0.03}, {0, 0.2},  {0, 1},   {24, 0.03}, {24, 0.2},
                                 {24, 1},   {8, 0.03}, {8, 0.2}, {8, 1}};

typedef struct pull {
    double way;     /* from x towards z */
    double slope;   /* the force over the weight */
    double seconds; /* in which it comes on */
    bool is_torque; /* of the same moment about the foot */
} pull;

static rtk_world *world_with(barrel b) {
    const double half = TALLNESS * b.radius;
    if (b.sides == 0) {
        return world_from("cylinder radius=%f half_height=%f pos=0,%f,0 mass=1 friction=4",
                          b.radius, half, half);
    }
    char points[2 * MOST_SIDES * 32];
    int length = 0;
    for (int i = 0; i < 2 * b.sides; i++) {
        double angle = 2 * PI * i / b.sides;
        length += snprintf(points + length, sizeof points - (size_t)length, "%s%f,%f,%f",
                           i > 0 ? "," : "", b.radius * cos(angle), i < b.sides ? half : -half,
                           b.radius * sin(angle));
    }
    return world_from("hull points=%s pos=0,%f,0 mass=1 friction=4", points, half);
}

/* Its cells meet under the barrel. */
static void add_terrain(rtk_world *world) {
    const fix16_t heights[3 * 3] = {0};
    rtk_height_field_def def = rtk_height_field_defaults();
    def.heights = heights;
    def.columns = def.rows = 3;
    def.spacing_x = def.spacing_z = RTK_INT(20);
    rtk_baked *baked = NULL;
    assert_ok(rtk_bake_height_field(&def, NULL, &baked, NULL));
    rtk_shape_def shape = rtk_baked_shape(baked, rtk_vec3_make(RTK_ONE, RTK_ONE, RTK_ONE));
    rtk_body_def body = rtk_body_defaults();
    body.properties.type = RTK_BODY_STATIC;
    body.pose.position = rtk_vec3_from_doubles(-20.01, 0, -20.005);
    assert_ok(rtk_body_create(world, &body, &shape, 1, NULL));
    rtk_baked_release(baked);
}

/* From the middle of the foot to its edge. */
static double edge_of(barrel b, double way) {
    const double half_side = PI / b.sides;
    return b.sides == 0 ? b.radius
                        : b.radius * cos(half_side) / cos(fmod(way, 2 * half_side) - half_side);
}

/* What a barrel must hold on ground that gives. With all its weight on one point, it sinks there by
 * at most `sag`, which frees an energy of m g sag / 2. To tip by an angle takes m g lever angle^2 /
 * 2. So a pull that leaves a greater angle to go than the root of sag / lever cannot topple it. */
static double safe_slope(barrel b, double edge) {
    const double half = TALLNESS * b.radius;
    const double sag = GRAVITY / pow(CONTACT_RATE, 2) * (1 + 3 * pow(edge / half, 2));
    return tan(atan(edge / half) - sqrt(sag / hypot(edge, half)));
}

/* It finishes the world. */
static bool topples(rtk_world *world, barrel b, pull p) {
    const double half = TALLNESS * b.radius;
    const double hz = rtk_world_get_settings(world).hz;
    pass_time(world, 0.3);
    bool has_toppled = false;
    for (int frame = 0; frame < (p.seconds + 4) * hz && !has_toppled; frame++) {
        double force = GRAVITY * p.slope * fmin((frame + 1) / fmax(p.seconds * hz, 1), 1);
        double x = force * cos(p.way);
        double z = force * sin(p.way);
        assert_ok(p.is_torque ? rtk_body_add_torque(world, BARREL, wide_of(z * half, 0, -x * half))
                              : rtk_body_add_force(world, BARREL, wide_of(x, 0, z)));
        run(world, 1);
        has_toppled = rotate_by(world, BARREL, (triple){0, 1, 0}, false).y < cos(1);
    }
    finish(world);
    return has_toppled;
}

static bool topples_on_ground(barrel b, pull p, bool on_terrain) {
    rtk_world *world = world_with(b);
    if (on_terrain) {
        add_terrain(world);
    } else {
        add_bodies(world, FLOOR);
    }
    return topples(world, b, p);
}

START_TEST(it_holds_a_load_within_its_foot) {
    const barrel b = barrels[_i];
    for (int k = 0; k < 4 * WAYS; k++) {
        const double way = 0.2 + 0.3 * (k % WAYS);
        const pull p = {way, safe_slope(b, edge_of(b, way)), k / WAYS % 2 * 0.5, k / WAYS == 2};
        ck_assert_msg(!topples_on_ground(b, p, k % 2 == 1), "case %d", k);
    }
}
END_TEST

START_TEST(it_topples_under_a_load_beyond_its_foot) {
    const barrel b = barrels[_i];
    for (int k = 0; k < WAYS; k++) {
        const double way = 0.2 + 0.3 * k;
        const pull p = {way, 1.02 * edge_of(b, way) / (TALLNESS * b.radius), 2, false};
        ck_assert_msg(topples_on_ground(b, p, k % 2 == 1), "case %d", k);
    }
}
END_TEST

/* The edge of the table is under the foot, at four fifths of its radius. */
START_TEST(what_overhangs_a_table_bears_nothing) {
    const barrel b = barrels[_i];
    const double edge = 0.8 * b.radius;
    for (int stands = 0; stands < 2; stands++) {
        rtk_world *world = world_with(b);
        add_bodies(world, "box half=5,1,5 pos=%f,-1,0 type=static", edge - 5);
        const double slope = stands ? safe_slope(b, edge) : 1.02 * edge / (TALLNESS * b.radius);
        ck_assert_int_ne(topples(world, b, (pull){.slope = slope}), stands);
    }
}
END_TEST

void add_tests(TCase *tests) {
    const int count = sizeof barrels / sizeof *barrels;
    tcase_add_loop_test(tests, it_holds_a_load_within_its_foot, 0, count);
    tcase_add_loop_test(tests, it_topples_under_a_load_beyond_its_foot, 0, count);
    tcase_add_loop_test(tests, what_overhangs_a_table_bears_nothing, 0, count);
}
