/* What every kind of shape promises through its type, against plain geometry in doubles. */
#include <math.h>

#include "engine/collide/pair.h"
#include "tests/engine/collide/convex.h"
#include "tests/support/suite.h"

enum {
    TESTED_KINDS = RTK_SHAPE_CYLINDER + 1
};

static const point ORIGIN = {0, 0, 0};
static const double ERROR_BOUND = 1e-6; /* the formats hold 2^-27 of a length of up to 20 m */

static solid roll_solid(dice *d, int kind) {
    point size = {roll_size(d, 0.01, 10), roll_size(d, 0.01, 10), roll_size(d, 0.01, 10)};
    const solid each[TESTED_KINDS] = {[RTK_SHAPE_SPHERE] = make_sphere(size.x, ORIGIN),
                                      [RTK_SHAPE_CAPSULE] = make_capsule(size.x, size.y, ORIGIN),
                                      [RTK_SHAPE_BOX] = make_box(size, ORIGIN),
                                      [RTK_SHAPE_CYLINDER] = make_cylinder(size.x, size.y, ORIGIN)};
    return turned(each[kind], point_add(ORIGIN, roll_direction(d), roll(d, 0, 3)));
}

static vec3 unit_of(point direction) {
    int64_t length = 0;
    return rtk_direction_of(point_to_fine(direction), &length);
}

static const convex *in_doubles(const solid *s) {
    static convex made;
    convex_of(s, s->center, &made);
    return &made;
}

static double reference_support(const solid *s, vec3 direction) {
    return convex_reach(in_doubles(s), point_from_unit(direction));
}

START_TEST(support_points_bounds_and_measures_agree_with_the_reference) {
    dice d = {(uint64_t)_i};
    for (int number = 0; number < 500; number++) {
        solid s = roll_solid(&d, _i);
        vec3 direction = unit_of(roll_direction(&d));
        point furthest = point_from_fine(type_of(&s)->support_point(&s, direction));
        double support = metres(support_along(&s, direction, s.center));
        expect_near(convex_height(in_doubles(&s), furthest), 0, ERROR_BOUND, number);
        expect_near(support, reference_support(&s, direction), ERROR_BOUND, number);

        shape_measures measures = type_of(&s)->measures(&s);
        expect_near(measures.thickness / 65536.0, -convex_height(in_doubles(&s), ORIGIN),
                    ERROR_BOUND, number);
        expect_within(point_length(furthest), 0, metres(measures.outer_radius) + ERROR_BOUND,
                      number);

        rtk_fine3 extents = type_of(&s)->extents(&s);
        mat3 world = MAT3_IDENTITY;
        expect_near(metres(extents.x), reference_support(&s, world.x), ERROR_BOUND, number);
        expect_near(metres(extents.y), reference_support(&s, world.y), ERROR_BOUND, number);
        expect_near(metres(extents.z), reference_support(&s, world.z), ERROR_BOUND, number);
    }
}
END_TEST

static double turn_about(point a, point b, point axis) {
    point cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return point_dot(cross, axis);
}

START_TEST(a_supporting_face_lies_in_the_supporting_plane_of_its_normal) {
    dice d = {(uint64_t)_i};
    for (int number = 0; number < 500; number++) {
        solid s = roll_solid(&d, _i);
        vec3 direction = unit_of(roll_direction(&d));
        shape_face face = type_of(&s)->supporting_face(&s, direction);
        point normal = point_from_unit(face.normal);
        expect_within(point_dot(normal, point_from_unit(direction)), 1 / sqrt(3), 1.001, number);
        expect_within(face.count, 1, MAX_FACE_CORNERS, number);
        for (uint32_t i = 0; i < face.count; i++) {
            point corner = point_from_fine(face.corners[i]);
            point next = point_from_fine(face.corners[(i + 1) % face.count]);
            expect_near(convex_height(in_doubles(&s), corner), 0, ERROR_BOUND, number);
            expect_near(point_dot(corner, normal), reference_support(&s, face.normal), ERROR_BOUND,
                        number);
            expect(face.count < 3 || turn_about(corner, next, normal) > 0, "trial %d: clockwise",
                   number);
        }
    }
}
END_TEST

START_TEST(a_convex_kind_is_one_part_and_meets_every_other) {
    dice d = {1};
    solid s = roll_solid(&d, _i);
    bounds box = solid_bounds(&s);
    int parts = 0;
    FOR_EACH_PART (at, &s, &box) {
        ck_assert(at.part == &s && at.number == 0);
        parts++;
    }
    ck_assert_int_eq(parts, 1);
    for (int other = RTK_SHAPE_NONE + 1; other < TESTED_KINDS; other++) {
        int orders =
            (rtk_pair_routines[_i][other] != NULL) + (rtk_pair_routines[other][_i] != NULL);
        ck_assert_int_eq(orders, other == _i ? 2 : 1);
    }
}
END_TEST

START_TEST(dimensions_survive_the_public_form) {
    dice d = {1};
    solid s = roll_solid(&d, _i);
    rtk_geometry geometry = type_of(&s)->geometry(&s);
    solid again = rtk_solid_from(&geometry);
    ck_assert(again.kind == s.kind && again.radius == s.radius);
    ck_assert_mem_eq(&again.half, &s.half, sizeof s.half);
    ck_assert(type_of(&s)->is_valid(&s, LARGEST_MOVING_SIZE));
    ck_assert(!type_of(&s)->is_valid(&s, LEAST_SIZE));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, support_points_bounds_and_measures_agree_with_the_reference, 1,
                        TESTED_KINDS);
    tcase_add_loop_test(tests, a_supporting_face_lies_in_the_supporting_plane_of_its_normal, 1,
                        TESTED_KINDS);
    tcase_add_loop_test(tests, a_convex_kind_is_one_part_and_meets_every_other, 1, TESTED_KINDS);
    tcase_add_loop_test(tests, dimensions_survive_the_public_form, 1, TESTED_KINDS);
}
