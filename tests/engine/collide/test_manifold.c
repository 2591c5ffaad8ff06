#include <math.h>
#include <string.h>

#include "engine/collide/collide.h"
#include "reference.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const point CUBE = {0.5, 0.5, 0.5};
static const double QUARTER_TURN = 1.5707963267948966;
static const double MARGIN = 0.02;

static manifold touch(solid a, solid b, uint32_t count) {
    manifold m;
    ck_assert(rtk_collide(&a, &b, CONTACT_MARGIN, &m));
    ck_assert_uint_eq(m.count, count);
    return m;
}

static double least_gap_in_metres(const manifold *m) {
    double least = INFINITY;
    for (uint32_t i = 0; i < m->count; i++) {
        least = fmin(least, metres(m->points[i].separation));
    }
    return least;
}

static void assert_normal(const manifold *m, point wanted) {
    ck_assert_double_le(point_length(point_add(point_from_unit(m->normal), wanted, -1)), 1e-6);
}

static void assert_anchor(const manifold *m, point wanted) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < m->count; i++) {
        point anchor = point_from_fine(m->points[i].anchor_a);
        nearest = fmin(nearest, point_length(point_add(anchor, wanted, -1)));
    }
    ck_assert_double_le(nearest, 1e-4);
}

/* Each point's anchors face each other along the normal, and lie on their solids. */
static void check_points(const trial *t, const manifold *m, double gap, int number) {
    point normal = point_from_unit(m->normal);
    point offset = point_from_fine(fine3_sub(t->b.center, t->a.center));
    double radii = (t->a.radius + t->b.radius) / 65536.0;
    double astray = t->error + 0.001 + (m->count > 1 ? radii / 8 : 0) + fmax(-gap, 0);
    if (radii == 0 && gap > 0) {
        astray += 2 * MARGIN; /* edges can pass each other just beyond their ends */
    }
    for (uint32_t i = 0; i < m->count; i++) {
        point on_a = point_from_fine(m->points[i].anchor_a);
        point on_b = point_from_fine(m->points[i].anchor_b);
        double separation = metres(m->points[i].separation);
        point across = point_add(point_add(offset, on_b, 1), on_a, -1);
        expect_near(point_length(point_add(across, normal, -separation)), 0, t->error, number);
        expect_within(separation, -INFINITY, MARGIN + t->error, number);
        if (gap > -fmin(thickness_of(&t->a), thickness_of(&t->b))) {
            expect_near(reference_height(&t->a, on_a), 0, astray, number);
            expect_near(reference_height(&t->b, on_b), 0, astray, number);
        }
    }
}

/* Boxes trade up to a millimetre of depth for a steady choice of face, and when apart are measured
 * along their axes only. */
static void check_boxes(const trial *t, const manifold *m, double gap, int number) {
    if (gap > -0.001) {
        expect_within(least_gap_in_metres(m), gap / 8 - 0.002, INFINITY, number);
        return;
    }
    expect(m->count > 0, "trial %d: no points at a gap of %f", number, gap);
    if (gap > -fmin(thickness_of(&t->a), thickness_of(&t->b))) {
        expect_within(least_gap_in_metres(m), 1.01 * gap - 0.002, gap / 2 + 0.002, number);
    }
}

START_TEST(manifolds_agree_with_the_reference) {
    dice d = {(uint64_t)_i};
    int touching = 0;
    for (int number = 0; number < trial_count(1500); number++) {
        trial t = roll_trial(&d, _i);
        double gap = reference_gap(&t.a, &t.b);
        manifold m;
        bool found = rtk_collide(&t.a, &t.b, CONTACT_MARGIN, &m);
        if (t.a.kind == RTK_SHAPE_BOX && t.b.kind == RTK_SHAPE_BOX) {
            check_boxes(&t, &m, gap, number);
        } else if (found) {
            expect_near(least_gap_in_metres(&m), gap, t.error, number);
            double along = reference_gap_along(&t.a, &t.b, point_from_unit(m.normal));
            double between_cores = gap + (t.a.radius + t.b.radius) / 65536.0;
            /* Cores that all but meet leave too few bits for a direction. */
            if (between_cores < -t.error || between_cores > 100 * t.error) {
                expect_near(along, gap, t.shadow_error, number);
            }
        } else {
            expect_within(gap, MARGIN - t.error, INFINITY, number);
        }
        if (found) {
            expect_near(point_length(point_from_unit(m.normal)), 1, 1e-6, number);
            check_points(&t, &m, gap, number);
            touching++;
        }
    }
    ck_assert_int_gt(touching, 750);
}
END_TEST

START_TEST(a_shift_changes_no_bit) {
    dice d = {100U + (uint64_t)_i};
    for (int number = 0; number < trial_count(200); number++) {
        trial t = roll_trial(&d, _i);
        rtk_fine3 shift = point_to_fine(point_add(ORIGIN, roll_direction(&d), 15000));
        solid a = moved(t.a, shift, 1);
        solid b = moved(t.b, shift, 1);
        manifold here = {0};
        manifold there = {0};
        rtk_collide(&t.a, &t.b, CONTACT_MARGIN, &here);
        rtk_collide(&a, &b, CONTACT_MARGIN, &there);
        expect(memcmp(&here, &there, sizeof here) == 0, "trial %d differs", number);
    }
}
END_TEST

START_TEST(a_small_box_stands_on_its_corners_on_the_largest_floor) {
    solid floor = make_box((point){16000, 1, 16000}, (point){0, -1, 0});
    solid box = make_box((point){0.05, 0.05, 0.05}, (point){15000, 0.049, -12000});
    manifold m = touch(box, floor, 4);
    assert_normal(&m, (point){0, -1, 0});
    ck_assert_double_eq_tol(least_gap_in_metres(&m), -0.001, 2e-5);
    for (int corner = 0; corner < 4; corner++) {
        assert_anchor(&m, (point){corner & 1 ? 0.05 : -0.05, -0.05, corner & 2 ? 0.05 : -0.05});
    }
}
END_TEST

START_TEST(an_overhanging_box_stands_on_the_part_that_is_held) {
    manifold m = touch(make_box(CUBE, (point){0.25, 1, 0.5}), make_box(CUBE, ORIGIN), 4);
    for (int corner = 0; corner < 4; corner++) {
        assert_anchor(&m, (point){corner & 1 ? 0.25 : -0.5, -0.5, corner & 2 ? 0 : -0.5});
    }
}
END_TEST

START_TEST(an_octagon_is_cut_to_a_square) {
    solid top = turned(make_box(CUBE, (point){0, 1, 0}), (point){0, QUARTER_TURN / 2, 0});
    manifold m = touch(top, make_box(CUBE, ORIGIN), 4);
    for (uint32_t i = 0; i < 4; i++) {
        for (uint32_t j = 0; j < i; j++) {
            rtk_fine3 side = fine3_sub(m.points[i].anchor_a, m.points[j].anchor_a);
            ck_assert_double_gt(point_length(point_from_fine(side)), 0.76);
        }
    }
}
END_TEST

START_TEST(a_trembling_stack_keeps_its_reference_face) {
    dice d = {7};
    for (int number = 0; number < 1000; number++) {
        point tilt = point_add(ORIGIN, roll_direction(&d), 2e-4);
        point place = point_add((point){0, 0.998, 0}, roll_direction(&d), 2e-4);
        solid top = turned(make_box(CUBE, place), tilt);
        solid bottom = make_box(CUBE, ORIGIN);
        manifold m;
        rtk_collide(&top, &bottom, CONTACT_MARGIN, &m);
        expect(m.count == 4 && m.normal.y == -UNIT_ONE, "trial %d changes face", number);
    }
}
END_TEST

START_TEST(crossed_edges_meet_in_one_point) {
    double height = sqrt(2) - 0.01;
    solid top = turned(make_box(CUBE, (point){0, height, 0}), (point){QUARTER_TURN / 2, 0, 0});
    solid bottom = turned(make_box(CUBE, ORIGIN), (point){0, 0, QUARTER_TURN / 2});
    manifold m = touch(bottom, top, 1);
    assert_normal(&m, (point){0, 1, 0});
    assert_anchor(&m, (point){0, sqrt(0.5), 0});
    ck_assert_double_eq_tol(least_gap_in_metres(&m), -0.01, 1e-6);
}
END_TEST

START_TEST(a_capsule_lies_on_a_face_with_two_points) {
    solid log = turned(make_capsule(0.25, 1, (point){0.75, 0.75, 0}), (point){0, 0, QUARTER_TURN});
    manifold m = touch(make_box(CUBE, ORIGIN), log, 2);
    assert_normal(&m, (point){0, 1, 0});
    assert_anchor(&m, (point){-0.25, 0.5, 0});
    assert_anchor(&m, (point){0.5, 0.5, 0});
}
END_TEST

START_TEST(an_upright_capsule_has_one_point) {
    manifold m = touch(make_capsule(0.25, 1, (point){0, 1.75, 0}), make_box(CUBE, ORIGIN), 1);
    assert_anchor(&m, (point){0, -1.25, 0});
}
END_TEST

START_TEST(parallel_capsules_touch_at_both_ends_of_their_overlap) {
    manifold m = touch(make_capsule(0.25, 1, ORIGIN), make_capsule(0.25, 1, (point){0.5, 1, 0}), 2);
    assert_normal(&m, (point){1, 0, 0});
    assert_anchor(&m, (point){0.25, 0, 0});
    assert_anchor(&m, (point){0.25, 1, 0});
}
END_TEST

START_TEST(crossed_capsules_touch_at_one_point) {
    solid log = turned(make_capsule(0.25, 1, (point){0.5, 0.5, 0}), (point){QUARTER_TURN, 0, 0});
    manifold m = touch(make_capsule(0.25, 1, ORIGIN), log, 1);
    assert_anchor(&m, (point){0.25, 0.5, 0});
}
END_TEST

START_TEST(solids_with_one_centre_part_the_shortest_way) {
    const solid solids[] = {make_sphere(0.5, ORIGIN), make_capsule(0.5, 1, ORIGIN),
                            make_box(CUBE, ORIGIN)};
    manifold m;
    ck_assert(rtk_collide(&solids[_i / 3], &solids[_i % 3], CONTACT_MARGIN, &m));
    ck_assert_double_eq_tol(least_gap_in_metres(&m), -1, 1e-6);
    ck_assert_double_eq_tol(point_length(point_from_unit(m.normal)), 1, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, manifolds_agree_with_the_reference, 0, PAIRINGS);
    tcase_add_loop_test(tests, a_shift_changes_no_bit, 0, PAIRINGS);
    tcase_add_test(tests, a_small_box_stands_on_its_corners_on_the_largest_floor);
    tcase_add_test(tests, an_overhanging_box_stands_on_the_part_that_is_held);
    tcase_add_test(tests, an_octagon_is_cut_to_a_square);
    tcase_add_test(tests, a_trembling_stack_keeps_its_reference_face);
    tcase_add_test(tests, crossed_edges_meet_in_one_point);
    tcase_add_test(tests, a_capsule_lies_on_a_face_with_two_points);
    tcase_add_test(tests, an_upright_capsule_has_one_point);
    tcase_add_test(tests, parallel_capsules_touch_at_both_ends_of_their_overlap);
    tcase_add_test(tests, crossed_capsules_touch_at_one_point);
    tcase_add_loop_test(tests, solids_with_one_centre_part_the_shortest_way, 0, PAIRINGS);
}
