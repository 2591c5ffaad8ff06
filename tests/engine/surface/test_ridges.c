/* Boxes and hulls on gentle hills, where an edge or a face may lie across a ridge between two
 * triangles and no corner touches at all. */
#include <math.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>

#include "engine/base/memory.h"
#include "soup.h"
#include "tests/support/size.h"
#include "tests/support/suite.h"

typedef struct terrain {
    double cell;
    bool is_mesh; /* or else a height field */
} terrain;

static const terrain TERRAINS[] = {{0.25, true}, {0.5, true}, {1.5, true}, {0.25, false}};
static const double HALF_WIDTH = 9;
static const double LEVEL = 0.001; /* the step that counts as none */
static const int MOST_FRAMES = 1800;

/* Hills within a bowl. */
static double hills(double x, double z) {
    return 0.15 * sin(x + 0.3) * sin(0.8 * z + 0.5) + 0.025 * (x * x + z * z);
}

static double hills_from_corner(double x, double z) {
    return hills(x - HALF_WIDTH, z - HALF_WIDTH);
}

static void add_terrain(rtk_world *world, terrain t) {
    const point low = {-HALF_WIDTH, 0, -HALF_WIDTH};
    if (t.is_mesh) {
        soup s = {0};
        add_grid(&s, low, (point){HALF_WIDTH, 0, HALF_WIDTH}, t.cell, hills);
        add_level(world, &s);
    } else {
        const int samples = (int)lround(2 * HALF_WIDTH / t.cell) + 1;
        add_surface(
            world, RTK_BODY_STATIC,
            (actor){bake_field(samples, samples, t.cell, hills_from_corner, NULL), .place = low});
    }
}

/* Of its triangles. */
static double ground_at(terrain t, double x, double z) {
    const double cell = t.cell;
    const double column = floor((x + HALF_WIDTH) / cell);
    const double row = floor((z + HALF_WIDTH) / cell);
    const bool is_mirrored = t.is_mesh && fmod(column + row, 2) != 0;
    const double x0 = (column + is_mirrored) * cell - HALF_WIDTH;
    const double x1 = is_mirrored ? x0 - cell : x0 + cell;
    const double z0 = row * cell - HALF_WIDTH;
    const double u = (x - x0) / (x1 - x0);
    const double v = (z - z0) / cell;
    const double between = u > v ? hills(x1, z0) : hills(x0, z0 + cell);
    return (1 - fmax(u, v)) * hills(x0, z0) + fabs(u - v) * between +
           fmin(u, v) * hills(x1, z0 + cell);
}

static point in_world(const rtk_world *world, rtk_id body, point local) {
    rtk_pose pose;
    expect(rtk_body_get_pose(world, body, &pose) == RTK_OK, "a body is gone");
    rtk_vec3 v = rtk_quat_rotate(pose.rotation, rtk_vec3_from_doubles(local.x, local.y, local.z));
    return point_add(place_of(world, body), point_from_fine(fine3_from_fix16(v)), 1);
}

/* A bit of `corner` for each axis. */
static point corner_of(const rtk_world *world, rtk_id body, point half, int corner) {
    return in_world(world, body,
                    (point){(corner & 1) != 0 ? half.x : -half.x,
                            (corner & 2) != 0 ? half.y : -half.y,
                            (corner & 4) != 0 ? half.z : -half.z});
}

/* The least height over the ground of points along the box's edges. */
static double least_height(const rtk_world *world, rtk_id body, point half, terrain t) {
    const int steps = 40;
    double least = INFINITY;
    for (int i = 0; i < 8 * 3; i++) {
        const point from = corner_of(world, body, half, i / 3);
        const point to = corner_of(world, body, half, i / 3 ^ 1 << i % 3);
        for (int k = 0; k <= steps / 2; k++) {
            point p = point_add(from, point_add(to, from, -1), (double)k / steps);
            least = fmin(least, p.y - ground_at(t, p.x, p.z));
        }
    }
    return least;
}

/* Without damping, one that hangs by two corners would rightly swing for ever. */
static rtk_id throw_plank(rtk_world *world, point half, dice *d) {
    actor plank = {brick(half.x, half.y, half.z), .place.y = 1.2};
    plank.place.x = roll(d, -2, 2);
    plank.place.z = roll(d, -2, 2);
    plank.turn.y = roll(d, 0, 3);
    plank.velocity = point_add(plank.velocity, roll_direction(d), 3);
    plank.spin = roll_direction(d);
    plank.shape.friction = rtk_fix16_from_double(roll_size(d, 0.02, 0.8));
    const rtk_id body = add_actor(world, RTK_BODY_DYNAMIC, plank);
    rtk_body_properties properties;
    expect(rtk_body_get_properties(world, body, &properties) == RTK_OK, "a body is gone");
    properties.angular_damping = RTK_ONE / 2;
    expect(rtk_body_set_properties(world, body, &properties) == RTK_OK, "damping was refused");
    return body;
}

/* A plank that has been struck may go in for a pass, but never as far as its middle. */
START_TEST(a_plank_slides_over_hills_and_rests_on_them) {
    const terrain t = TERRAINS[_i];
    rtk_world *world = make_world(10);
    add_terrain(world, t);
    dice d = {(uint64_t)_i};
    for (int number = 0; number < test_size(24, 300); number++) {
        point half = {roll(&d, 0.3, 2), 0, 0};
        half.y = roll_size(&d, 0.04, 0.1);
        half.z = roll(&d, 0.1, 0.6);
        const rtk_id body = throw_plank(world, half, &d);
        for (int frame = 0; frame < MOST_FRAMES && !is_sleeping(world, body); frame++) {
            run_frames(world, 1);
            expect_within(least_height(world, body, half, t), -half.y, INFINITY, number);
        }
        expect(is_sleeping(world, body), "trial %d: it is still awake", number);
        expect_within(least_height(world, body, half, t), -LEVEL, INFINITY, number);
        expect(rtk_body_destroy(world, body) == RTK_OK, "a body is gone");
    }
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_plank_slides_over_hills_and_rests_on_them, 0, COUNT_OF(TERRAINS));
}
