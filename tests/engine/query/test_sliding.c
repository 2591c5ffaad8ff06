/* Casts from a touching start, and the manual's move-and-slide that is built on them. */
#include "examples/move_and_slide.h"
#include "tests/engine/query/sweep_range.h"

static const double degree = 0.017453292519943295;

enum {
    TRIALS = 300
};

static rtk_vec3 xyz(double x, double y, double z) {
    return rtk_vec3_from_doubles(x, y, z);
}

static double real(fix16_t value) {
    return rtk_fix16_to_double(value);
}

static rtk_geometry geometry_of(int kind, double size) {
    fix16_t r = rtk_fix16_from_double(size / 2);
    const rtk_shape_def each[] = {rtk_sphere(r), rtk_capsule(r, r / 2),
                                  rtk_box((rtk_vec3){r, r, r})};
    return each[kind % 3].geometry;
}

/* A null shape casts a ray. */
static rtk_cast_hit cast(const rtk_world *world, const rtk_geometry *shape, rtk_pose from,
                         rtk_vec3 direction, double length, rtk_id ignored) {
    rtk_filter filter = rtk_filter_defaults();
    filter.ignore = ignored;
    rtk_ray ray = {from.position, direction, rtk_fix16_from_double(length)};
    rtk_cast_hit hit;
    rtk_status status = shape != NULL
                            ? rtk_world_cast_shape(world, shape, from.rotation, ray, &filter, &hit)
                            : rtk_world_cast_ray(world, ray, &filter, &hit);
    if (status != RTK_OK) {
        ck_abort_msg("a cast failed");
    }
    return hit;
}

#define expect(condition) ((condition) ? (void)0 : ck_abort_msg("trial %d: %s", trial, #condition))

/* Kinds 0 to 2 are shapes, and 3 is a ray. */
START_TEST(from_where_a_cast_stopped_only_the_way_in_is_blocked) {
    for (int trial = 0; trial < TRIALS; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        double size = spread(&dice, 0.02, 10);
        double length = spread(&dice, 0.004, 24);
        double far = trial % 5 == 0 ? 20000 : 0;
        rtk_world *world =
            world_from("%s pos=%f,0,0 turn=%f,0,1,%fdeg type=static", shape_of(trial, 40).text, far,
                       between(&dice, -1, 1), between(&dice, 0, 40));
        rtk_geometry geometry = geometry_of(_i, size);
        const rtk_geometry *shape = _i < 3 ? &geometry : NULL;
        rtk_pose pose = {
            xyz(far + between(&dice, -9, 9), 60, between(&dice, -9, 9)),
            rtk_quat_from_axis_angle(rtk_random_direction(&dice), trial % 2 * RTK_ONE)};
        rtk_cast_hit landing = cast(world, shape, pose, xyz(0, -1, 0), 100, 0);
        expect(landing.shape.body == 1 && !landing.inside);
        pose.position.y -= landing.distance;

        rtk_vec3 along = rtk_vec3_cross(landing.normal, rtk_random_direction(&dice));
        along = rtk_vec3_normalize(along);
        along = rtk_vec3_sub(
            along, rtk_vec3_scale(landing.normal, (fix16_t)rtk_vec3_dot(along, landing.normal)));
        expect(cast(world, shape, pose, xyz(0, 1, 0), length, 0).shape.body == 0);
        expect(cast(world, shape, pose, landing.normal, length, 0).shape.body == 0);
        expect(cast(world, shape, pose, along, length, 0).shape.body == 0);

        fix16_t dip = rtk_fix16_from_double(spread(&dice, 0.02, 10));
        rtk_vec3 inward = rtk_vec3_sub(along, rtk_vec3_scale(landing.normal, dip));
        rtk_cast_hit stop = cast(world, shape, pose, inward, length, 0);
        expect(stop.shape.body == 1 && !stop.inside && real(stop.distance) < 0.001);
        expect(rtk_vec3_dot(stop.normal, landing.normal) > RTK_MILLI(999));
        rtk_world_destroy(world);
    }
}
END_TEST

/* Five tiles in a row along x, each `width` wide, whose tops are at y = 0, and a wall at the end.
 */
static rtk_world *tiled_floor(int hz, double width) {
    rtk_world *world =
        world_from("world hz=%d\nbox half=1,50,50 pos=%f,0,0 type=static", hz, 4.5 * width + 1);
    for (int i = 4; i >= 0; i--) {
        add_bodies(world, "box half=%f,1,50 pos=%f,-1,0 type=static", width / 2, i * width);
    }
    return world;
}

START_TEST(a_resting_body_can_be_cast_across_a_tiled_floor_to_the_wall) {
    for (int trial = 0; trial < TRIALS / 10; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        int hz = any_tick_rate(&dice);
        double size = spread(&dice, 0.02, 10);
        double width = ceil(size * between(&dice, 1, 3) * 64) / 64;
        rtk_world *world = tiled_floor(hz, width);
        rtk_id id = add_bodies(world, "%s pos=0,%f,0 mass=%f", shape_of(_i, size).text,
                               half_height_of(_i, size), spread(&dice, 1, 1000));
        run(world, hz / 2);
        rtk_pose pose;
        assert_ok(rtk_body_get_pose(world, id, &pose));
        rtk_geometry shape = geometry_of(_i, size);
        rtk_cast_hit wall = cast(world, &shape, pose, xyz(1, 0, 0), 9 * width, id);
        expect(wall.shape.body == 1 &&
               fabs(real(wall.distance) - (4.5 * width - size / 2)) < 0.001);
        expect(cast(world, &shape, pose, xyz(-1, 0, 1), 20, id).shape.body == 0);
        expect(cast(world, &shape, pose, xyz(0, 1, 0), 20, id).shape.body == 0);
        rtk_cast_hit floor = cast(world, &shape, pose, xyz(1, -0.1, 0), 1, id);
        expect(floor.distance == 0 && !floor.inside && floor.normal.y > RTK_MILLI(999));
        rtk_world_destroy(world);
    }
}
END_TEST

START_TEST(a_deep_start_is_inside_and_says_how_deep) {
    rtk_world *world = world_from(FLOOR);
    rtk_geometry shape = geometry_of(_i, 1);
    rtk_pose pose = {xyz(0, half_height_of(_i, 1) - 0.1, 0), rtk_quat_identity()};
    rtk_cast_hit hit = cast(world, &shape, pose, xyz(0, 1, 0), 1, 0);
    ck_assert(hit.inside && hit.distance == 0 && hit.normal.y == RTK_ONE);
    assert_near(real(hit.depth), 0.1, 1e-4);
    rtk_vec3 freed = move_and_slide(world, &shape, NULL, pose.position, xyz(1, 0, 0));
    assert_near(real(freed.x), 1, 1e-4);
    assert_near(real(freed.y), half_height_of(_i, 1), 1e-4);
    rtk_world_destroy(world);
}
END_TEST

/* Pressed down on the tiles, it slides to the wall, and then along it. */
START_TEST(move_and_slide_crosses_seams_and_follows_a_wall) {
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        double size = trial % 4 == 0 ? 1 : spread(&dice, 0.02, 10);
        double width = ceil(size * 64) / 32;
        double step = trial % 4 == 0 ? 0.125 : width * spread(&dice, 0.02, 3);
        rtk_world *world = tiled_floor(60, width);
        rtk_geometry shape = geometry_of(_i, size);
        rtk_vec3 at = xyz(0, half_height_of(_i, size), 0);
        rtk_vec3 move = xyz(step, -step * spread(&dice, 0.01, 3), step / 4);
        for (int frame = 1; frame <= (int)(6 * width / step); frame++) {
            at = move_and_slide(world, &shape, NULL, at, move);
            double error = 1e-3 + frame * 5e-5; /* each frame rounds a few times */
            expect(fabs(real(at.x) - fmin(frame * step, 4.5 * width - size / 2)) < error);
            /* A push as small as rounding may sink it as deep as a touch. */
            double sinking = real(move.y) > -5e-5 ? fmin(0.005, size / 8) : 0;
            expect(fabs(real(at.y) - half_height_of(_i, size)) < 1e-3 + sinking);
            expect(fabs(real(at.z) - frame * step / 4) < error);
        }
        rtk_world_destroy(world);
    }
}
END_TEST

/* Each frame it goes by the part of its move that lies in the slope. */
START_TEST(move_and_slide_neither_sticks_nor_sinks_on_a_slope) {
    for (int trial = 0; trial < TRIALS / 10; trial++) {
        rtk_random dice = rtk_random_stream((uint64_t)_i, (uint64_t)trial);
        double angle = between(&dice, 1, 60) * degree;
        double step = spread(&dice, 1, 240) / any_tick_rate(&dice);
        rtk_world *world = world_from("box half=16000,1,16000 turn=0,0,1,%f type=static", angle);
        rtk_geometry shape = geometry_of(_i, spread(&dice, 0.02, 10));
        rtk_pose pose = {xyz(0, 30, 0), rtk_quat_identity()};
        rtk_cast_hit landing = cast(world, &shape, pose, xyz(0, -1, 0), 50, 0);
        pose.position.y -= landing.distance;
        rtk_vec3 move = xyz(step * between(&dice, 0, 1), -step / 4, step * between(&dice, -1, 1));
        double uphill = real(move.x) * cos(angle) + real(move.y) * sin(angle);
        for (int frame = 0; frame < 500; frame++) {
            rtk_vec3 next = move_and_slide(world, &shape, NULL, pose.position, move);
            rtk_vec3 gone = rtk_vec3_sub(next, pose.position);
            double error = 2e-4 + step * 2e-4;
            expect(fabs(real(gone.x) - uphill * cos(angle)) < error);
            expect(fabs(real(gone.y) - uphill * sin(angle)) < error);
            expect(fabs(real(gone.z) - real(move.z)) < error);
            pose.position = next;
        }
        rtk_cast_hit rest = cast(world, &shape, pose, xyz(0, -1, 0), 1, 0);
        expect(rest.shape.body == 1 && !rest.inside && real(rest.distance) < 0.002 + step * 2e-4);
        rtk_world_destroy(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, from_where_a_cast_stopped_only_the_way_in_is_blocked, 0, 4);
    tcase_add_loop_test(tests, a_resting_body_can_be_cast_across_a_tiled_floor_to_the_wall, 0, 3);
    tcase_add_loop_test(tests, a_deep_start_is_inside_and_says_how_deep, 0, 3);
    tcase_add_loop_test(tests, move_and_slide_crosses_seams_and_follows_a_wall, 0, 3);
    tcase_add_loop_test(tests, move_and_slide_neither_sticks_nor_sinks_on_a_slope, 0, 3);
}
