#include <math.h>

#include "engine/collide/cast.h"
#include "engine/collide/collide.h"
#include "reference.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const point CUBE = {0.5, 0.5, 0.5};
static const double MARGIN = 0.02;

static double height_over(const solid *s, rtk_fine3 place) {
    return reference_height(s, point_from_fine(fine3_sub(place, s->center)));
}

/* A move of B that passes through, or ends near, where the trial has it. Sets B to its start. */
static rtk_fine3 roll_travel(dice *d, trial *t, double longest) {
    point heading = roll(d, 0, 3) < 1 ? point_from_unit(t->a.axes.x) : roll_direction(d);
    rtk_fine3 travel = point_to_fine(point_add(ORIGIN, heading, roll_size(d, 0.001, longest)));
    t->b = moved(t->b, travel, -roll(d, 0, 1.1));
    return travel;
}

START_TEST(gaps_agree_with_the_reference) {
    dice d = {200U + (uint64_t)_i};
    for (int number = 0; number < trial_count(500); number++) {
        trial t = roll_trial(&d, _i);
        if (number % 2 == 0) {
            roll_travel(&d, &t, 10);
        }
        double gap = reference_gap(&t.a, &t.b);
        solid_gap found = rtk_gap_between(&t.a, &t.b);
        expect_near(metres(found.distance), gap, 4 * t.error, number);
        if (fabs(gap) > t.error) {
            expect(rtk_solids_overlap(&t.a, &t.b) == (gap < 0), "trial %d: overlap", number);
        }
        if (gap > 0) {
            expect_near(height_over(&t.a, found.point_a), 0, 4 * t.error, number);
            expect_near(height_over(&t.b, found.point_b), 0, 4 * t.error, number);
        }
    }
}
END_TEST

/* A hit is where the gap first closes, and its separations lead back to the start. */
static void check_impact(const trial *t, rtk_fine3 travel, const manifold *m, unit time,
                         double slop, double error, int number) {
    double fraction = (double)time / UNIT_ONE;
    solid b = moved(t->b, travel, fraction);
    expect_within(reference_gap(&t->a, &b), time == 0 ? -INFINITY : -error - slop,
                  time == 0 ? 0.001 + error : 3 * error, number);
    double opened = fraction * point_dot(point_from_fine(travel), point_from_unit(m->normal));
    double least = INFINITY;
    for (uint32_t i = 0; i < m->count; i++) {
        least = fmin(least, metres(m->points[i].separation));
    }
    if (time > 0) {
        expect_near(least + opened, reference_gap(&t->a, &b), 3 * error, number);
    }
}

START_TEST(sweeps_agree_with_the_reference) {
    dice d = {300U + (uint64_t)_i};
    int outcomes[3] = {0, 0, 0};
    for (int number = 0; number < trial_count(120); number++) {
        trial t = roll_trial(&d, _i);
        rtk_fine3 travel = roll_travel(&d, &t, 24);
        bool boxes = t.a.kind == RTK_SHAPE_BOX && t.b.kind == RTK_SHAPE_BOX;
        double error = t.error + (boxes ? 0.001 : 0);
        double slop = fmin(0.005, thickness_of(&t.a) / 4);
        double least = reference_least_gap(&t.a, &t.b, travel);
        manifold m;
        unit time = 0;
        sweep_outcome outcome = rtk_collide_moving(&t.a, &t.b, travel, CONTACT_MARGIN,
                                                   llround(slop * FINE_ONE), &m, &time);
        outcomes[outcome]++;
        if (outcome == SWEEP_HIT) {
            bool touching = time == 0 && reference_gap(&t.a, &t.b) < slop + error;
            expect_within(least, -INFINITY, touching ? slop + error : error - slop, number);
            check_impact(&t, travel, &m, time, slop, error, number);
        } else if (outcome == SWEEP_GRAZE) {
            expect_within(least, -slop - error, boxes ? INFINITY : MARGIN + error, number);
        } else {
            expect_within(least, (boxes ? -slop : MARGIN) - error, INFINITY, number);
        }
    }
    ck_assert(outcomes[SWEEP_MISS] > 0 && outcomes[SWEEP_GRAZE] > 0 && outcomes[SWEEP_HIT] > 0);
}
END_TEST

/* B was cast at A. */
static void check_cast(const trial *t, cast_path path, const cast_hit *hit, double error,
                       int number) {
    const solid *target = &t->a;
    const solid *moving = &t->b;
    if (hit == NULL) {
        rtk_fine3 travel = fine3_along(path.direction, path.length);
        expect_within(reference_least_gap(target, moving, travel), -error, INFINITY, number);
        return;
    }
    solid there = moved(*moving, fine3_along(path.direction, hit->distance), 1);
    double gap = reference_gap(target, &there);
    expect_within(hit->distance, 0, hit->started_inside ? 0 : path.length, number);
    if (hit->started_inside) {
        expect_within(gap, -INFINITY, error, number);
        return;
    }
    point normal = point_from_unit(hit->normal);
    expect_near(gap, 0, error, number);
    expect_near(height_over(target, hit->point), 0, 4 * error, number);
    expect_near(height_over(&there, hit->point), 0, 4 * error, number);
    expect_near(reference_gap_along(target, &there, normal), 0, t->shadow_error, number);
    expect_within(point_dot(normal, point_from_unit(path.direction)), -1.001, 0.001, number);
}

START_TEST(solid_casts_agree_with_the_reference) {
    dice d = {500U + (uint64_t)_i};
    int hits = 0;
    for (int number = 0; number < trial_count(150); number++) {
        trial t = roll_trial(&d, _i);
        cast_path path = cast_path_of(roll_travel(&d, &t, 30000));
        cast_hit hit;
        bool found = rtk_cast_solid(&t.a, &t.b, path, &hit);
        check_cast(&t, path, found ? &hit : NULL, 4 * t.error, number);
        hits += found && !hit.started_inside;
    }
    ck_assert_int_gt(hits, 10);
}
END_TEST

START_TEST(rays_agree_with_the_reference) {
    dice d = {600U + (uint64_t)_i};
    int hits = 0;
    for (int number = 0; number < trial_count(1500); number++) {
        trial t = roll_trial(&d, _i);
        solid dot = t.a;
        dot.radius = 0;
        t.a = t.b;
        t.b = dot;
        cast_path path = cast_path_of(roll_travel(&d, &t, 60000));
        cast_hit hit;
        bool found = rtk_cast_ray(&t.a, t.b.center, path, &hit);
        check_cast(&t, path, found ? &hit : NULL, t.error, number);
        hits += found && !hit.started_inside;
    }
    ck_assert_int_gt(hits, 100);
}
END_TEST

static bool ray_hits(solid target, point origin, point travel, cast_hit *hit) {
    return rtk_cast_ray(&target, point_to_fine(origin), cast_path_of(point_to_fine(travel)), hit);
}

START_TEST(a_ray_at_the_surface_hits_only_if_it_goes_in) {
    const solid solids[] = {make_sphere(0.5, ORIGIN), make_capsule(0.5, 1, ORIGIN),
                            make_box(CUBE, ORIGIN)};
    cast_hit hit;
    ck_assert(!ray_hits(solids[_i], (point){0.5, -5, 0}, (point){0, 10, 0}, &hit));
    ck_assert(!ray_hits(solids[_i], (point){0.5, 0, 0}, (point){1, 0, 0}, &hit));
    ck_assert(ray_hits(solids[_i], (point){0.5, 0, 0}, (point){-1, 0, 0}, &hit));
    ck_assert(hit.distance == 0 && !hit.started_inside && hit.normal.x == UNIT_ONE);
    ck_assert(ray_hits(solids[_i], ORIGIN, (point){0, 1, 0}, &hit));
    ck_assert(hit.distance == 0 && hit.started_inside && hit.normal.y == -UNIT_ONE);
}
END_TEST

START_TEST(a_ray_across_the_world_finds_the_smallest_ball) {
    cast_hit hit;
    solid ball = make_sphere(0.005, (point){47000, 0, 0});
    ck_assert(ray_hits(ball, (point){-48000, 0, 0}, (point){96000, 0, 0}, &hit));
    ck_assert_int_eq(hit.distance, (rtk_fine)95000 * FINE_ONE - fine_from_fix16(ball.radius));
    ck_assert(!ray_hits(ball, (point){-48000, 0.0051, 0}, (point){96000, 0, 0}, &hit));
}
END_TEST

START_TEST(a_box_that_slides_onto_a_tile_grazes_its_top) {
    solid box = make_box(CUBE, (point){-1.1, 0.999, 0});
    solid tile = make_box(CUBE, ORIGIN);
    manifold m;
    unit time = 0;
    ck_assert_int_eq(rtk_collide_moving(&box, &tile, point_to_fine((point){-0.3, 0, 0}),
                                        CONTACT_MARGIN, FINE_MILLI(5), &m, &time),
                     SWEEP_GRAZE);
    ck_assert_int_eq(m.normal.y, -UNIT_ONE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, gaps_agree_with_the_reference, 0, PAIRINGS);
    tcase_add_loop_test(tests, sweeps_agree_with_the_reference, 0, PAIRINGS);
    tcase_add_loop_test(tests, solid_casts_agree_with_the_reference, 0, PAIRINGS);
    tcase_add_loop_test(tests, rays_agree_with_the_reference, 0, 3);
    tcase_add_loop_test(tests, a_ray_at_the_surface_hits_only_if_it_goes_in, 0, 3);
    tcase_add_test(tests, a_ray_across_the_world_finds_the_smallest_ball);
    tcase_add_test(tests, a_box_that_slides_onto_a_tile_grazes_its_top);
}
