/* Casts, overlaps, sensors and characters on surfaces. */
#include <math.h>

#include <retick/character.h>
#include <retick/floats.h>

#include "soup.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const rtk_quat UNTURNED = {0, 0, 0, RTK_ONE};
static const double STEP = 1.0 / 65536;

static rtk_vec3 rounded(point p) {
    return rtk_vec3_from_doubles(p.x, p.y, p.z);
}

static rtk_cast_hit cast(const rtk_world *world, rtk_shape_def shape, rtk_quat rotation, point from,
                         point direction) {
    rtk_cast_hit hit;
    rtk_ray ray = {rounded(from), rounded(direction), RTK_INT(100)};
    expect(rtk_world_cast_shape(world, &shape.geometry, rotation, ray, NULL, &hit) == RTK_OK,
           "a cast was refused");
    return hit;
}

static rtk_world *make_sheet(void) {
    rtk_world *world = make_world(10);
    soup s = {0};
    add_grid(&s, (point){-20, 0, -20}, (point){20, 0, 20}, 0.5, NULL);
    add_level(world, &s);
    return world;
}

/* A room of triangles and one of boxes must give the same hits. A ball may meet the edge of a
 * triangle within the micrometre that counts as a touch, where its normal is a little off. */
START_TEST(a_cast_hits_a_mesh_as_it_would_boxes) {
    dice d = {(uint64_t)_i};
    rtk_world *worlds[2] = {make_world(0), make_world(0)};
    soup s = {0};
    add_actor(worlds[0], RTK_BODY_STATIC, (actor){brick(64, 1, 64), .place = {0, -1, 0}});
    add_grid(&s, (point){-64, 0, -64}, (point){64, 0, 64}, 1.3, NULL);
    for (int i = 0; i < 20; i++) {
        point at = {floor(roll(&d, -8, 8)), 0, floor(roll(&d, -8, 8))};
        point half = {ceil(roll(&d, 0, 8)) / 4, ceil(roll(&d, 0, 8)) / 4, ceil(roll(&d, 0, 8)) / 4};
        add_actor(worlds[0], RTK_BODY_STATIC, (actor){brick(half.x, half.y, half.z), .place = at});
        add_block(&s, at, half);
    }
    add_level(worlds[1], &s);
    for (int number = 0; number < trial_count(200); number++) {
        rtk_shape_def shape = traveller((traveller_kind)_i, roll_size(&d, 0.05, 0.8)).shape;
        rtk_vec3 axis = rounded(roll_direction(&d));
        rtk_quat turn = number % 2 == 0 ? UNTURNED : (rtk_quat){axis.x, axis.y, axis.z, RTK_ONE};
        point from = {roll(&d, -10, 10), 5, roll(&d, -10, 10)};
        point direction = point_add((point){0, -1, 0}, roll_direction(&d), 0.98);
        rtk_cast_hit wanted = cast(worlds[0], shape, turn, from, direction);
        rtk_cast_hit hit = cast(worlds[1], shape, turn, from, direction);
        expect(wanted.shape.body != 0 && hit.shape.body != 0 && !hit.inside, "trial %d", number);
        expect_near(hit.distance, wanted.distance, 3, number);
        point off = {hit.normal.x - wanted.normal.x, hit.normal.y - wanted.normal.y,
                     hit.normal.z - wanted.normal.z};
        expect_within(point_length(off) * STEP, 0, sqrt(2 * 2e-6 / 0.05), number);
    }
    rtk_world_destroy(worlds[0]);
    rtk_world_destroy(worlds[1]);
}
END_TEST

START_TEST(a_cast_sees_only_the_front) {
    rtk_world *world = make_sheet();
    rtk_shape_def shape = traveller((traveller_kind)_i, 0.2).shape;
    ck_assert_uint_eq(
        cast(world, shape, UNTURNED, (point){0, -3, 0}, (point){0.2, 1, 0}).shape.body, 0);
    ck_assert_uint_ne(
        cast(world, shape, UNTURNED, (point){0, 3, 0}, (point){0.2, -1, 0}).shape.body, 0);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_cast_that_starts_on_a_mesh_slides_over_it) {
    const double depths[] = {-0.0001, 0, 0.0002, 0.004};
    rtk_world *world = make_sheet();
    dice d = {10};
    for (int number = 0; number < trial_count(100); number++) {
        traveller_kind kinds[] = {A_BALL, A_CRATE, A_NUT, A_DRUM};
        rtk_shape_def shape = traveller(kinds[number % 4], 0.25).shape;
        point from = {floor(roll(&d, -9, 9)) / 4, 0.25 - depths[_i], roll(&d, -2, 2)};
        point along = {cos(number), 0, sin(number)};
        expect(cast(world, shape, UNTURNED, from, along).shape.body == 0, "trial %d", number);
        along.y = -0.3;
        rtk_cast_hit hit = cast(world, shape, UNTURNED, from, along);
        expect(hit.shape.body != 0 && !hit.inside && hit.distance < RTK_MILLI(1), "trial %d",
               number);
        expect_within(hit.normal.y, RTK_ONE - 1, RTK_ONE, number);
    }
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_cast_that_starts_in_a_mesh_gives_the_way_out) {
    rtk_world *world = make_sheet();
    rtk_cast_hit hit = cast(world, ball(1), UNTURNED, (point){0.1, 0.6, 0.2}, (point){1, 0, 0});
    ck_assert(hit.inside);
    ck_assert_int_eq(hit.normal.y, RTK_ONE);
    expect_near(hit.depth * STEP, 0.4, 2 * STEP, 0);
    rtk_world_destroy(world);
}
END_TEST

/* The point of a hit is rounded, and may be on either side of the surface. */
START_TEST(a_ray_from_a_hit_meets_the_surface_only_if_it_goes_in) {
    const point line[] = {{-10, -3.3, 0}, {10, 4.1, 0}};
    rtk_world *world = make_world(0);
    soup s = {0};
    add_profile(&s, line, 2, 10, 7);
    add_level(world, &s);
    dice d = {20};
    for (int number = 0; number < 100; number++) {
        rtk_ray ray = {
            rounded((point){roll(&d, -5, 5), 9, roll(&d, -5, 5)}), {0, -1, 0}, RTK_INT(20)};
        rtk_cast_hit hit;
        assert_ok(rtk_world_cast_ray(world, ray, NULL, &hit));
        ray.origin = hit.point;
        assert_ok(rtk_world_cast_ray(world, ray, NULL, &hit));
        expect(hit.shape.body != 0 && hit.distance <= 2 && !hit.inside, "trial %d", number);
        ray.direction.y = 1;
        assert_ok(rtk_world_cast_ray(world, ray, NULL, &hit));
        expect(hit.shape.body == 0, "trial %d", number);
    }
    rtk_world_destroy(world);
}
END_TEST

START_TEST(an_overlap_meets_triangles_from_either_side_and_no_inside) {
    const double heights[] = {5.3, 5.1, 4.9, 4.7, 0};
    rtk_world *world = make_world(0);
    soup s = {0};
    add_block(&s, ORIGIN, (point){5, 5, 5});
    add_level(world, &s);
    traveller_kind kinds[] = {A_BALL, A_CRATE, A_NUT, A_DRUM};
    rtk_shape_def shape = traveller(kinds[_i], 0.2).shape;
    for (int i = 0; i < 5; i++) {
        uint32_t count = 0;
        rtk_pose pose = {rounded((point){0, heights[i], 0}), UNTURNED};
        assert_ok(rtk_world_overlap(world, &shape.geometry, pose, NULL, NULL, 0, &count));
        ck_assert_uint_eq(count, i == 1 || i == 2 ? 1 : 0);
    }
    rtk_world_destroy(world);
}
END_TEST

/* The slow one is seen in the mesh for some frames, and the fast one passes it within one. */
START_TEST(a_sensor_notices_a_mesh_once) {
    rtk_world *world = make_sheet();
    actor probe = {brick(0.7, 0.1, 0.7), .place = {0, 1, 0},
                   .velocity = {3, _i == 0 ? -2 : -100, 0}};
    probe.shape.sensor = true;
    add_actor(world, RTK_BODY_KINEMATIC, probe);
    int counts[2] = {0, 0};
    for (int frame = 0; frame < 60; frame++) {
        run_frames(world, 1);
        uint32_t count = 0;
        const rtk_event *events = rtk_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            counts[0] += events[i].kind == RTK_EVENT_SENSOR_ENTER;
            counts[1] += events[i].kind == RTK_EVENT_SENSOR_EXIT;
        }
    }
    ck_assert_int_eq(counts[0], 1);
    ck_assert_int_eq(counts[1], 1);
    rtk_world_destroy(world);
}
END_TEST

static rtk_id start_walking(rtk_world *world, point feet, point velocity) {
    rtk_character_def def = rtk_character_defaults();
    def.body.pose.position = rounded((point){feet.x, feet.y + 0.9, feet.z});
    rtk_id id = 0;
    assert_ok(rtk_character_create(world, &def, &id));
    assert_ok(rtk_character_walk(world, id, rounded(velocity)));
    return id;
}

static bool is_grounded(const rtk_world *world, rtk_id id) {
    rtk_character_state state;
    return rtk_character_get_state(world, id, &state) == RTK_OK &&
           state.footing == RTK_FOOTING_GROUND;
}

/* It goes up six steps and down again. Each riser is three rows of triangles. */
START_TEST(a_character_takes_stairs_in_its_stride) {
    dice d = {30};
    for (int number = 0; number < trial_count(12); number++) {
        double rise = roll(&d, 0.05, 0.34);
        double run = roll(&d, 0.3, 0.6);
        point line[2 + 2 * 6 * 4] = {{-5, 0, 0}};
        for (int i = 0; i < 2 * 6 * 4; i++) {
            int step = i / 4;
            double level = step < 6 ? step + (i % 4) / 3.0 : 12 - step - (i % 4) / 3.0;
            line[1 + i] = (point){step * run + (step < 6 ? 0 : 1), level * rise, 0};
        }
        line[1 + 2 * 6 * 4] = (point){30, 0, 0};
        rtk_world *world = make_world(10);
        soup s = {0};
        add_profile(&s, line, 2 + 2 * 6 * 4, 10, 37);
        add_level(world, &s);
        double speed = roll(&d, 1, 6);
        rtk_id id = start_walking(world, (point){-2, 0, 0}, (point){speed, 0, roll(&d, -0.5, 0.5)});
        run_frames(world, 10);
        double start = place_of(world, id).x;
        double highest = 0;
        int frames = (int)(60 * (12 * run + 4) / speed);
        for (int frame = 0; frame < frames; frame++) {
            run_frames(world, 1);
            highest = fmax(highest, place_of(world, id).y - 0.9);
            expect(is_grounded(world, id), "trial %d: in the air in frame %d", number, frame);
        }
        expect_near(highest, 6 * rise, 0.01, number);
        expect_near(place_of(world, id).x - start, speed * frames / 60, 0.02 * speed * frames / 60,
                    number);
        rtk_world_destroy(world);
    }
}
END_TEST

/* However finely it is cut, and so however many edges it offers as steps. */
START_TEST(a_character_climbs_a_slope_only_within_its_limit) {
    const double degrees[] = {10, 30, 44, 47, 60, 85, 90};
    double angle = degrees[_i] * QUARTER_TURN / 90;
    point line[82] = {{-5, 0, 0}};
    for (int i = 0; i <= 80; i++) {
        line[1 + i] = (point){0.15 * i * cos(angle), 0.15 * i * sin(angle), 0};
    }
    rtk_world *world = make_world(10);
    soup s = {0};
    add_profile(&s, line, 82, 5, 41);
    add_level(world, &s);
    rtk_id id = start_walking(world, (point){-1, 0, 0}, (point){3, 0, 1});
    run_frames(world, 10);
    point start = place_of(world, id);
    run_frames(world, 120);
    point end = place_of(world, id);
    expect_near(end.z - start.z, 2, 0.04, _i);
    if (degrees[_i] < 45) {
        expect_near(end.x - start.x, 6, 0.12, _i);
    } else {
        expect_within(end.y, 0.89, 0.92, _i);
    }
    rtk_world_destroy(world);
}
END_TEST

static double hills(double x, double z) {
    return sin(0.5 * x) * sin(0.4 * z);
}

START_TEST(a_character_keeps_its_feet_and_its_pace_on_hills) {
    rtk_world *world = make_world(10);
    add_surface(world, RTK_BODY_STATIC,
                (actor){bake_field(101, 41, _i == 0 ? 0.4 : 1.1, hills, NULL), .mass = 0});
    rtk_id id = start_walking(world, (point){1, 1, 2}, (point){5, 0, 1});
    run_frames(world, 60);
    point start = place_of(world, id);
    for (int frame = 0; frame < 360; frame++) {
        run_frames(world, 1);
        expect(is_grounded(world, id), "in the air in frame %d", frame);
    }
    expect_near(place_of(world, id).x - start.x, 30, 0.3, _i);
    expect_near(place_of(world, id).z - start.z, 6, 0.06, _i);

    assert_ok(rtk_character_walk(world, id, (rtk_vec3){0, 0, 0}));
    run_frames(world, 90);
    expect(is_sleeping(world, id), "it is awake");
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_cast_hits_a_mesh_as_it_would_boxes, 0, TRAVELLER_KINDS);
    tcase_add_loop_test(tests, a_cast_sees_only_the_front, 0, TRAVELLER_KINDS);
    tcase_add_loop_test(tests, a_cast_that_starts_on_a_mesh_slides_over_it, 0, 4);
    tcase_add_test(tests, a_cast_that_starts_in_a_mesh_gives_the_way_out);
    tcase_add_test(tests, a_ray_from_a_hit_meets_the_surface_only_if_it_goes_in);
    tcase_add_loop_test(tests, an_overlap_meets_triangles_from_either_side_and_no_inside, 0, 4);
    tcase_add_loop_test(tests, a_sensor_notices_a_mesh_once, 0, 2);
    tcase_add_test(tests, a_character_takes_stairs_in_its_stride);
    tcase_add_loop_test(tests, a_character_climbs_a_slope_only_within_its_limit, 0, 7);
    tcase_add_loop_test(tests, a_character_keeps_its_feet_and_its_pace_on_hills, 0, 2);
}
