#include <math.h>
#include <string.h>

#include "tests/engine/collide/reference.h"
#include "tests/engine/query/stage.h"

enum {
    BODIES = 100,
    MOST_SHAPES = 3 * BODIES
};

static const double tolerance = 1e-3;

/* A world, and its shapes as the reference sees them. */
typedef struct jumble {
    rtk_world *world;
    dice dice;
    point center;
    rtk_id ids[MOST_SHAPES];
    uint32_t indices[MOST_SHAPES];
    rtk_shape_def defs[MOST_SHAPES];
    solid solids[MOST_SHAPES];
    uint32_t count;
} jumble;

static rtk_vec3 roll_place(jumble *scene) {
    double x = roll(&scene->dice, -8, 8);
    double y = roll(&scene->dice, -8, 8);
    double z = roll(&scene->dice, -8, 8);
    return xyz(scene->center.x + x, scene->center.y + y, scene->center.z + z);
}

static rtk_vec3 roll_vector(dice *d, double length) {
    point p = roll_direction(d);
    return xyz(length * p.x, length * p.y, length * p.z);
}

static rtk_quat roll_rotation(dice *d) {
    rtk_vec3 axis = roll_vector(d, 1);
    return rtk_quat_from_axis_angle(axis, fix(fmax(roll(d, -1, 3), 0)));
}

static rtk_shape_def roll_shape(dice *d) {
    double kind = roll(d, 0, 3);
    fix16_t a = fix(roll_size(d, 0.1, 1.5));
    fix16_t b = fix(roll_size(d, 0.1, 1.5));
    fix16_t c = fix(roll_size(d, 0.1, 1.5));
    if (kind < 1) {
        return rtk_sphere(a);
    }
    return kind < 2 ? rtk_capsule(a, b) : rtk_box(rtk_vec3_make(a, b, c));
}

static solid solid_from(const rtk_geometry *geometry, rtk_pose pose) {
    solid s = {.center = fine3_from_fix16(pose.position),
               .axes = mat3_from_quat(rtk_fine_quat_from_quat(pose.rotation)),
               .half = geometry->half_extents,
               .kind = geometry->kind};
    if (geometry->kind != RTK_SHAPE_BOX) {
        s.half = rtk_vec3_make(0, geometry->half_height, 0);
        s.radius = geometry->radius;
    }
    return s;
}

static void add_random_body(jumble *scene, uint32_t number) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = (rtk_body_type)(number % 3);
    def.properties.tag = number;
    def.pose.position = roll_place(scene);
    def.pose.rotation = roll_rotation(&scene->dice);
    uint32_t count = number % 4 == 0 ? 3 : 1;
    rtk_shape_def *shapes = &scene->defs[scene->count];
    for (uint32_t i = 0; i < count; i++) {
        shapes[i] = roll_shape(&scene->dice);
        shapes[i].pose.position = roll_vector(&scene->dice, i);
        shapes[i].pose.rotation = roll_rotation(&scene->dice);
        shapes[i].layers = (uint32_t)roll(&scene->dice, 1, 4);
        shapes[i].mask = (uint32_t)roll(&scene->dice, 1, 4);
        shapes[i].sensor = i == 1;
        shapes[i].tag = scene->count + i;
    }
    rtk_id id = 0;
    assert_ok(rtk_body_create(scene->world, &def, shapes, count, &id));
    for (uint32_t i = 0; i < count; i++, scene->count++) {
        scene->ids[scene->count] = id;
        scene->indices[scene->count] = i;
    }
}

/* The bodies move before they are measured, so that the trees have a past. */
static jumble *make_jumble(double offset) {
    static jumble scene;
    scene = (jumble){.world = empty_stage(), .dice = {7}, .center = {offset, -offset, offset}};
    for (uint32_t i = 0; i < BODIES; i++) {
        add_random_body(&scene, i);
    }
    play(scene.world, 10);
    for (uint32_t i = 0; i < scene.count; i++) {
        rtk_pose pose;
        assert_ok(rtk_body_get_pose(scene.world, scene.ids[i], &pose));
        scene.solids[i] =
            solid_from(&scene.defs[i].geometry, rtk_pose_mul(pose, scene.defs[i].pose));
    }
    return &scene;
}

static rtk_filter roll_filter(jumble *scene, int number) {
    rtk_filter filter = rtk_filter_defaults();
    if (number % 2 == 0) {
        filter.layers = (uint32_t)roll(&scene->dice, 1, 4);
        filter.mask = (uint32_t)roll(&scene->dice, 1, 4);
        filter.ignore = scene->ids[(uint32_t)number % scene->count];
        filter.sensors = number % 4 == 0;
        filter.solids = number % 16 != 0;
    }
    return filter;
}

static bool is_seen(const jumble *scene, uint32_t i, const rtk_filter *filter) {
    const rtk_shape_def *shape = &scene->defs[i];
    return scene->ids[i] != filter->ignore && (shape->sensor ? filter->sensors : filter->solids) &&
           (shape->layers & filter->mask) != 0 && (shape->mask & filter->layers) != 0;
}

static point point_of(rtk_vec3 v) {
    return point_from_fine(fine3_from_fix16(v));
}

static rtk_fine3 travel_of(rtk_ray ray, double distance) {
    point direction = point_of(ray.direction);
    return point_to_fine(
        point_add((point){0, 0, 0}, direction, distance / point_length(direction)));
}

static double reach_of(const solid *s) {
    return point_length(point_of(s->half)) + real(s->radius);
}

/* The exact reference is slow, so spheres around both rule out most pairs first. */
static double least_gap(const solid *target, const solid *moving, rtk_fine3 travel) {
    point from = point_from_fine(fine3_sub(moving->center, target->center));
    point path = point_from_fine(travel);
    double along = fmin(fmax(-point_dot(from, path) / (point_dot(path, path) + 1e-12), 0), 1);
    double apart = point_length(point_add(from, path, along)) - reach_of(target) - reach_of(moving);
    return apart > tolerance ? apart : reference_least_gap(target, moving, travel);
}

static void check_hit(const solid *target, const solid *moving, rtk_ray ray,
                      const rtk_cast_hit *hit, int number) {
    solid there = moved(*moving, travel_of(ray, real(hit->distance)), 1);
    double gap = reference_gap(target, &there);
    if (hit->inside) {
        expect(hit->distance == 0 && gap < tolerance, "trial %d is not inside", number);
        return;
    }
    expect_near(gap, 0, tolerance, number);
    expect_near(reference_gap_along(target, &there, point_of(hit->normal)), 0, 3 * tolerance,
                number);
    expect_within(point_dot(point_of(hit->normal), point_of(ray.direction)), -2, tolerance, number);
    point on_target = point_add(point_of(hit->point), point_from_fine(target->center), -1);
    expect_near(reference_height(target, on_target), 0, tolerance, number);
}

static bool in_order(const rtk_shape_ref *a, const rtk_shape_ref *b) {
    return a->body < b->body || (a->body == b->body && a->shape < b->shape);
}

static bool same_hit(const rtk_cast_hit *a, const rtk_cast_hit *b) {
    return memcmp(&a->shape, &b->shape, sizeof a->shape) == 0 && a->distance == b->distance &&
           memcmp(&a->point, &b->point, sizeof a->point) == 0 &&
           memcmp(&a->normal, &b->normal, sizeof a->normal) == 0 && a->inside == b->inside;
}

static void check_hits(const jumble *scene, const solid *moving, rtk_ray ray,
                       const rtk_filter *filter, const rtk_cast_hit *hits, uint32_t count,
                       int number) {
    bool listed[MOST_SHAPES] = {false};
    for (const rtk_cast_hit *hit = hits; hit < hits + count; hit++) {
        uint32_t i = (uint32_t)hit->shape.shape_tag;
        expect(!listed[i] && is_seen(scene, i, filter) && hit->shape.body == scene->ids[i] &&
                   hit->shape.shape == scene->indices[i] && hit->distance <= ray.length,
               "trial %d has a hit too many", number);
        expect(hit == hits || hit[-1].distance < hit->distance ||
                   (hit[-1].distance == hit->distance && in_order(&hit[-1].shape, &hit->shape)),
               "trial %d is out of order", number);
        listed[i] = true;
        check_hit(&scene->solids[i], moving, ray, hit, number);
    }
    rtk_fine3 travel = travel_of(ray, real(ray.length));
    for (uint32_t i = 0; i < scene->count; i++) {
        if (!listed[i] && is_seen(scene, i, filter)) {
            expect_within(least_gap(&scene->solids[i], moving, travel), -tolerance, 1e9, number);
        }
    }
}

static rtk_ray roll_ray(jumble *scene, int number) {
    rtk_ray ray = {.origin = roll_place(scene)};
    ray.direction = number % 5 == 0 ? xyz(0, -1, 0) : roll_vector(&scene->dice, 1);
    ray.length = fix(roll_size(&scene->dice, 2, 60));
    return ray;
}

START_TEST(rays_agree_with_brute_force) {
    jumble *scene = make_jumble(_i * 30000.0);
    int trials = trial_count(1500);
    uint32_t total = 0;
    for (int number = 0; number < trials; number++) {
        rtk_ray ray = roll_ray(scene, number);
        rtk_filter filter = roll_filter(scene, number);
        rtk_cast_hit hits[MOST_SHAPES] = {0};
        rtk_cast_hit closest;
        uint32_t count = 0;
        expect(rtk_world_cast_ray_all(scene->world, ray, &filter, hits, MOST_SHAPES, &count) ==
                       RTK_OK &&
                   rtk_world_cast_ray(scene->world, ray, &filter, &closest) == RTK_OK &&
                   same_hit(&closest, &hits[0]),
               "trial %d: the closest hit is not the first", number);
        solid start = make_sphere(0, point_of(ray.origin));
        check_hits(scene, &start, ray, &filter, hits, count, number);
        total += count;
    }
    ck_assert_int_gt(total, trials / 4);
    rtk_world_destroy(scene->world);
}
END_TEST

START_TEST(shape_casts_agree_with_brute_force) {
    jumble *scene = make_jumble(_i * 30000.0);
    int trials = trial_count(500);
    uint32_t total = 0;
    for (int number = 0; number < trials; number++) {
        rtk_ray ray = roll_ray(scene, number);
        rtk_filter filter = roll_filter(scene, number);
        rtk_geometry geometry = roll_shape(&scene->dice).geometry;
        rtk_quat turn = roll_rotation(&scene->dice);
        rtk_cast_hit hits[MOST_SHAPES] = {0};
        rtk_cast_hit closest;
        uint32_t count = 0;
        expect(rtk_world_cast_shape_all(scene->world, &geometry, turn, ray, &filter, hits,
                                        MOST_SHAPES, &count) == RTK_OK &&
                   rtk_world_cast_shape(scene->world, &geometry, turn, ray, &filter, &closest) ==
                       RTK_OK &&
                   same_hit(&closest, &hits[0]),
               "trial %d: the closest hit is not the first", number);
        solid start = solid_from(&geometry, (rtk_pose){ray.origin, turn});
        check_hits(scene, &start, ray, &filter, hits, count, number);
        total += count;
    }
    ck_assert_int_gt(total, trials / 2);
    rtk_world_destroy(scene->world);
}
END_TEST

START_TEST(overlaps_agree_with_brute_force) {
    jumble *scene = make_jumble(_i * 30000.0);
    int trials = trial_count(1500);
    uint32_t total = 0;
    for (int number = 0; number < trials; number++) {
        rtk_pose pose = placed_at(roll_place(scene));
        pose.rotation = roll_rotation(&scene->dice);
        rtk_geometry geometry = roll_shape(&scene->dice).geometry;
        rtk_filter filter = roll_filter(scene, number);
        rtk_shape_ref found[MOST_SHAPES];
        uint32_t count = 0;
        rtk_world_overlap(scene->world, &geometry, pose, &filter, found, MOST_SHAPES, &count);
        solid probe = solid_from(&geometry, pose);
        uint32_t next = 0;
        for (uint32_t i = 0; i < scene->count; i++) {
            double gap = is_seen(scene, i, &filter)
                             ? least_gap(&scene->solids[i], &probe, (rtk_fine3){0, 0, 0})
                             : 1;
            bool listed = next < count && found[next].shape_tag == i;
            expect(listed ? gap < tolerance : gap > -tolerance, "trial %d, shape %u", number, i);
            next += listed;
        }
        expect(next == count, "trial %d is out of order", number);
        total += count;
    }
    ck_assert_int_gt(total, trials / 4);
    rtk_world_destroy(scene->world);
}
END_TEST

static rtk_ray ray_down(double x, double y) {
    return (rtk_ray){xyz(x, y, 0), xyz(0, -1, 0), RTK_INT(100)};
}

static rtk_cast_hit look_down(const rtk_world *world, double x, double y) {
    rtk_cast_hit hit;
    assert_ok(rtk_world_cast_ray(world, ray_down(x, y), NULL, &hit));
    return hit;
}

START_TEST(rays_inside_along_a_face_and_across_the_world) {
    rtk_world *world = empty_stage();
    rtk_id box = add_at(world, RTK_BODY_STATIC, rtk_box(xyz(1, 1, 1)), xyz(0, 0, 0));
    rtk_cast_hit hit = look_down(world, 0.5, 0.5);
    ck_assert(hit.shape.body == box && hit.inside && hit.distance == 0);
    ck_assert(hit.normal.y == RTK_ONE && hit.point.x == RTK_HALF);
    ck_assert_uint_eq(look_down(world, 1, 5).shape.body, 0);
    ck_assert_uint_eq(look_down(world, 0, -1).shape.body, 0);

    rtk_id pea =
        add_at(world, RTK_BODY_STATIC, rtk_sphere(fix(0.005)), xyz(-18000, -18000, -18000));
    rtk_ray diagonal = {xyz(-2, -2, -2), {INT32_MIN, INT32_MIN, INT32_MIN}, INT32_MAX};
    assert_ok(rtk_world_cast_ray(world, diagonal, NULL, &hit));
    ck_assert_uint_eq(hit.shape.body, pea);
    ck_assert_double_eq_tol(real(hit.distance), 17998 * sqrt(3) - 0.005, tolerance);
    rtk_world_destroy(world);
}
END_TEST

/* Sixty bodies whose tops are all at y = 1, made in an order that their ids do not follow. */
static rtk_world *make_ties(void) {
    rtk_world *world = empty_stage();
    for (uint32_t i = 0; i < 60; i++) {
        rtk_body_def def = rtk_body_defaults();
        def.id = 1 + i * 37 % 60;
        def.properties.type = i % 2 == 0 ? RTK_BODY_STATIC : RTK_BODY_KINEMATIC;
        def.pose.position = xyz(i, 0, 0);
        rtk_shape_def shapes[2] = {rtk_box(xyz(1 + i % 7, 1, 1)), rtk_box(xyz(1, 1, 1))};
        assert_ok(rtk_body_create(world, &def, shapes, 2, NULL));
        assert_ok(rtk_body_teleport(world, def.id, rtk_pose_identity()));
    }
    return world;
}

START_TEST(a_late_joiner_gets_the_same_hits_and_ties_go_by_id) {
    rtk_world *worlds[2] = {make_ties()};
    worlds[1] = late_joiner(worlds[0]);
    rtk_geometry ball = rtk_sphere(RTK_HALF).geometry;
    for (int w = 0; w < 2; w++) {
        rtk_cast_hit rays[120];
        rtk_cast_hit casts[120];
        uint32_t count = 0;
        assert_ok(rtk_world_cast_ray_all(worlds[w], ray_down(0, 5), NULL, rays, 120, &count));
        assert_ok(rtk_world_cast_shape_all(worlds[w], &ball, rtk_quat_identity(), ray_down(0, 5),
                                           NULL, casts, 120, &count));
        ck_assert_uint_eq(count, 120);
        for (uint32_t i = 0; i < count; i++) {
            ck_assert(rays[i].shape.body == 1 + i / 2 && rays[i].shape.shape == i % 2);
            ck_assert(casts[i].shape.body == 1 + i / 2 && casts[i].shape.shape == i % 2);
        }
        rtk_cast_hit closest = look_down(worlds[w], 0, 5);
        ck_assert(same_hit(&closest, &rays[0]));
        rtk_world_destroy(worlds[w]);
    }
}
END_TEST

START_TEST(a_full_buffer_keeps_the_first_and_counts_all) {
    rtk_world *world = make_ties();
    rtk_cast_hit hits[7];
    rtk_shape_ref shapes[7];
    uint32_t count = 0;
    assert_ok(rtk_world_cast_ray_all(world, ray_down(0, 5), NULL, hits, 7, &count));
    ck_assert_uint_eq(count, 120);
    rtk_geometry ball = rtk_sphere(RTK_HALF).geometry;
    assert_ok(rtk_world_overlap(world, &ball, rtk_pose_identity(), NULL, shapes, 7, &count));
    ck_assert_uint_eq(count, 120);
    for (uint32_t i = 0; i < 7; i++) {
        ck_assert(hits[i].shape.body == 1 + i / 2 && hits[i].shape.shape == i % 2);
        ck_assert(shapes[i].body == 1 + i / 2 && shapes[i].shape == i % 2);
    }
    count = 0;
    assert_ok(rtk_world_cast_ray_all(world, ray_down(0, 5), NULL, NULL, 0, &count));
    ck_assert_uint_eq(count, 120);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(queries_follow_moves_visits_and_rewinds_at_once) {
    rtk_world *world = empty_stage();
    rtk_id old = add_at(world, RTK_BODY_STATIC, rtk_sphere(RTK_ONE), xyz(0, 0, 0));
    assert_ok(rtk_world_mark(world));
    play(world, 1);
    assert_ok(rtk_body_teleport(world, old, placed_at(xyz(9, 0, 0))));
    ck_assert_uint_eq(look_down(world, 0, 5).shape.body, 0);
    ck_assert_uint_eq(look_down(world, 9, 5).shape.body, old);
    set_enabled(world, old, false);
    ck_assert_uint_eq(look_down(world, 9, 5).shape.body, 0);
    assert_ok(rtk_body_destroy(world, old));
    rtk_id young = add_at(world, RTK_BODY_DYNAMIC, rtk_sphere(RTK_ONE), xyz(5, 0, 0));

    assert_ok(rtk_world_visit(world, 0));
    ck_assert_uint_eq(look_down(world, 0, 5).shape.body, old);
    ck_assert_uint_eq(look_down(world, 5, 5).shape.body, 0);
    rtk_world_end_visit(world);
    ck_assert_uint_eq(look_down(world, 0, 5).shape.body, 0);
    ck_assert_uint_eq(look_down(world, 5, 5).shape.body, young);

    assert_ok(rtk_world_rewind(world, 0));
    ck_assert_uint_eq(look_down(world, 0, 5).shape.body, old);
    ck_assert_uint_eq(look_down(world, 5, 5).shape.body, 0);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(bad_queries_are_refused) {
    rtk_world *world = empty_stage();
    rtk_cast_hit hit = {.distance = 7};
    rtk_ray ray = ray_down(0, 0);
    uint32_t count = 0;
    rtk_ray still = {.length = RTK_ONE};
    rtk_ray backward = {ray.origin, ray.direction, -1};
    rtk_filter filter = {.reserved = {1}};
    ck_assert_int_eq(rtk_world_cast_ray(world, still, NULL, &hit), RTK_BAD_DIRECTION);
    ck_assert_int_eq(rtk_world_cast_ray(world, backward, NULL, &hit), RTK_BAD_SIZE);
    ck_assert_int_eq(rtk_world_cast_ray(world, ray, &filter, &hit), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_world_cast_ray(world, ray, NULL, NULL), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_world_cast_ray_all(world, ray, NULL, NULL, 1, &count), RTK_BAD_ARGUMENT);

    rtk_quat upright = rtk_quat_identity();
    rtk_geometry flat = rtk_box(xyz(1, 0, 1)).geometry;
    rtk_geometry ball = rtk_sphere(RTK_ONE).geometry;
    ck_assert_int_eq(rtk_world_cast_shape(world, &flat, upright, ray, NULL, &hit), RTK_BAD_SIZE);
    ck_assert_int_eq(rtk_world_cast_shape(world, NULL, upright, ray, NULL, &hit), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_world_overlap(world, &ball, (rtk_pose){0}, NULL, NULL, 0, &count),
                     RTK_BAD_ROTATION);
    ck_assert_int_eq(hit.distance, 7);
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rays_agree_with_brute_force, 0, 2);
    tcase_add_loop_test(tests, shape_casts_agree_with_brute_force, 0, 2);
    tcase_add_loop_test(tests, overlaps_agree_with_brute_force, 0, 2);
    tcase_add_test(tests, rays_inside_along_a_face_and_across_the_world);
    tcase_add_test(tests, a_late_joiner_gets_the_same_hits_and_ties_go_by_id);
    tcase_add_test(tests, a_full_buffer_keeps_the_first_and_counts_all);
    tcase_add_test(tests, queries_follow_moves_visits_and_rewinds_at_once);
    tcase_add_test(tests, bad_queries_are_refused);
}
