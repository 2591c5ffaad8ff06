/* Triangles against each kind of solid, beside brute force in doubles. */
#include <math.h>

#include <retick/floats.h>

#include "engine/collide/cast.h"
#include "engine/collide/surface.h"
#include "lone_triangle.h"
#include "polytope.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const double MARGIN = 0.02;
static const double QUARTER_TURN = 1.5707963267948966;
static const double PREFERENCE = 0.0005; /* by which a face may lose, and still be chosen */

static const rtk_shape_kind PARTNERS[] = {RTK_SHAPE_SPHERE, RTK_SHAPE_CAPSULE, RTK_SHAPE_BOX,
                                          RTK_SHAPE_HULL};

typedef struct triangle_trial {
    solid triangle;
    solid other;
    point outward;
    double size;  /* of the other */
    double error; /* what the formats allow */
} triangle_trial;

static bool chance(dice *d, double probability) {
    return roll(d, 0, 1) < probability;
}

static solid triangle_of(point a, point b, point c) {
    const solid whole = {.axes = MAT3_IDENTITY};
    const rtk_vec3 corners[3] = {rtk_vec3_from_doubles(a.x, a.y, a.z),
                                 rtk_vec3_from_doubles(b.x, b.y, b.z),
                                 rtk_vec3_from_doubles(c.x, c.y, c.z)};
    return make_triangle(&whole, corners);
}

/* Halves of squares, and slivers of up to a hundred to one that may be obtuse. */
static solid roll_triangle(dice *d, double size) {
    if (chance(d, 0.3)) {
        return triangle_of(ORIGIN, (point){0, 0, size}, (point){size, 0, 0});
    }
    double width = fmax(size * roll_size(d, 0.01, 1), 0.002);
    point apex = {width, width * roll(d, -1, 1), size * roll(d, -0.5, 1.5)};
    return triangle_of(ORIGIN, (point){0, size * roll(d, -0.3, 0.3), size}, apex);
}

static solid roll_solid(dice *d, rtk_shape_kind kind, double size) {
    point half = {size * roll_size(d, 0.1, 1), size * roll_size(d, 0.1, 1), size};
    if (kind != RTK_SHAPE_HULL) {
        return kind == RTK_SHAPE_BOX       ? make_box(half, ORIGIN)
               : kind == RTK_SHAPE_CAPSULE ? make_capsule(half.x, size, ORIGIN)
                                           : make_sphere(size, ORIGIN);
    }
    rtk_vec3 points[RTK_MAX_HULL_VERTICES];
    uint32_t count = 2 * (uint32_t)(chance(d, 0.03) ? roll(d, 16, 33) : roll(d, 4, 9));
    roll_cloud(d, (cloud_style)roll(d, 0, CLOUD_STYLES), 1, points, count);
    return hull_solid(bake_points(points, count),
                      chance(d, 0.5) ? half : (point){size, size, size});
}

/* Often in line with the other, or nearly so. */
static solid roll_turn(dice *d, solid s) {
    s = turned(s, (point){QUARTER_TURN * floor(roll(d, 0, 2)), 0, 0});
    double angle = chance(d, 0.5) ? roll(d, 0, 3) : roll_size(d, 1e-9, 1e-1);
    return turned(s, point_add(ORIGIN, roll_direction(d), angle));
}

/* Any place would do for the test, but those near a touch matter most. */
static void bring_to_gap(triangle_trial *t, double wanted) {
    for (int i = 0; i < 4; i++) {
        solid_gap gap = rtk_gap_between(&t->triangle, &t->other);
        t->outward = point_from_unit(gap.normal);
        point move = point_add(ORIGIN, t->outward, wanted - metres(gap.distance));
        t->other.center = fine3_add(t->other.center, point_to_fine(move));
    }
}

/* Solids of 5 cm to 20 m, on triangles of 1 cm to 100 m and now and then of up to 8 km. Directions
 * have 27 bits, and some thirty roundings go into a gap. */
static triangle_trial roll_triangle_trial(dice *d, rtk_shape_kind partner) {
    double size = roll_size(d, 0.05, 20);
    double span = chance(d, 0.1) ? roll_size(d, 100, 8000) : size * roll_size(d, 0.2, 5);
    triangle_trial t = {.triangle = roll_turn(d, roll_triangle(d, span)),
                        .other = roll_turn(d, roll_solid(d, partner, size)),
                        .size = size,
                        .error = 1e-6 + (size + span) * ldexp(32, -27)};
    point from = point_add(point_add(ORIGIN, roll_direction(d), span * roll(d, 0, 0.5)),
                           roll_direction(d), size * roll(d, 0, 3));
    t.other.center = fine3_add(t.triangle.center, point_to_fine(from));
    if (chance(d, 0.9)) {
        bring_to_gap(&t,
                     chance(d, 0.6) ? -size * roll_size(d, 1e-7, 0.3) : roll_size(d, 1e-8, 0.04));
    }
    return t;
}

static void release(const triangle_trial *t) {
    rtk_baked_release(t->other.kind == RTK_SHAPE_HULL ? t->other.baked : NULL);
}

/* A capsule's ends may be a 16th of its radius aside on each axis, and a hull's face may be 2
 * degrees out of its facets. Where the two overlap, a point may be inside the solid by as much. */
static void check_points(const triangle_trial *t, const manifold *m, double gap, int number) {
    polytope a = polytope_of(&t->triangle, t->triangle.center);
    polytope b = polytope_of(&t->other, t->other.center);
    point normal = point_from_unit(m->normal);
    point offset = point_from_fine(fine3_sub(t->other.center, t->triangle.center));
    double astray = 8 * t->error + b.radius / 8 + 2 * PREFERENCE +
                    (t->other.kind == RTK_SHAPE_HULL ? 0.035 * t->size : 0);
    for (uint32_t i = 0; i < m->count; i++) {
        point on_a = point_from_fine(m->points[i].anchor_a);
        point on_b = point_from_fine(m->points[i].anchor_b);
        double separation = metres(m->points[i].separation);
        point across = point_add(point_add(offset, on_b, 1), on_a, -1);
        expect_near(point_length(point_add(across, normal, -separation)), 0, t->error, number);
        expect_within(separation, gap - 2 * PREFERENCE - t->error, MARGIN + t->error, number);
        expect_near(polytope_height(&a, on_a), 0, astray + fmax(-gap - b.radius, 0), number);
        expect_within(polytope_height(&b, on_b), -astray - b.radius + fmin(gap, 0), astray, number);
    }
}

START_TEST(gaps_and_manifolds_agree_with_brute_force) {
    dice d = {(uint64_t)_i};
    int touching = 0;
    for (int number = 0; number < trial_count(1000); number++) {
        triangle_trial t = roll_triangle_trial(&d, PARTNERS[_i]);
        polytope a = polytope_of(&t.triangle, t.other.center);
        polytope b = polytope_of(&t.other, t.other.center);
        double gap = polytope_gap(&a, &b);

        /* The best axis of two polyhedra that are apart may fall short of their distance. Within 16
         * micrometres they count as touching, and no closest points are sought. */
        vec3 normal;
        double found = metres(rtk_separation_of(&t.triangle, &t.other, &normal));
        double least = is_polyhedron(&t.other) ? fmin(gap, 0) : gap;
        expect_within(found, least - t.error, gap + t.error, number);
        expect_near(point_length(point_from_unit(normal)), 1, 1e-6, number);
        double distance = metres(rtk_gap_between(&t.triangle, &t.other).distance);
        expect_within(distance, (found > 16 * t.error ? gap : found) - t.error, gap + t.error,
                      number);

        manifold m;
        if (rtk_collide(&t.triangle, &t.other, CONTACT_MARGIN, &m)) {
            check_points(&t, &m, least, number);
            touching++;
        } else {
            double nearest = is_polyhedron(&t.other) ? -2 * PREFERENCE : MARGIN;
            expect_within(gap, nearest - t.error, INFINITY, number);
        }
        release(&t);
    }
    ck_assert_int_gt(touching, 700);
}
END_TEST

/* Each cast is aimed through a place where the two overlap, from one where they are apart. */
START_TEST(a_cast_stops_at_the_first_touch) {
    dice d = {10U + (uint64_t)_i};
    for (int number = 0; number < trial_count(300); number++) {
        triangle_trial t = roll_triangle_trial(&d, PARTNERS[_i]);
        bring_to_gap(&t, -t.size / 50);
        if (!rtk_solids_overlap(&t.triangle, &t.other)) {
            bring_to_gap(&t, -t.size / 5000); /* a thin corner has come out on the other side */
        }
        point back = point_add(t.outward, roll_direction(&d), 0.9);
        cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, back, -4 * t.size)));
        t.other.center = fine3_sub(t.other.center, fine3_along(path.direction, path.length));
        cast_hit hit;
        expect(rtk_cast_solid(&t.triangle, &t.other, path, &hit), "trial %d misses", number);
        expect(!hit.started_inside, "trial %d starts inside", number);
        t.other.center = fine3_add(t.other.center, fine3_along(path.direction, hit.distance));
        polytope a = polytope_of(&t.triangle, hit.point);
        polytope b = polytope_of(&t.other, hit.point);
        expect_near(polytope_gap(&a, &b), 0, 4 * t.error, number);
        expect_within(point_dot(point_from_unit(hit.normal), point_from_unit(path.direction)),
                      -1.001, 0, number);
        expect_near(polytope_height(&a, ORIGIN), 0, 16 * t.error, number);
        release(&t);
    }
}
END_TEST

START_TEST(a_ray_enters_from_the_front_alone) {
    dice d = {20};
    for (int number = 0; number < trial_count(500); number++) {
        triangle_trial t = roll_triangle_trial(&d, RTK_SHAPE_SPHERE);
        polytope a = polytope_of(&t.triangle, (rtk_fine3){0, 0, 0});
        point target = point_add(a.vertices[0], point_add(a.vertices[1], a.vertices[0], -1), 0.3);
        target = point_add(target, point_add(a.vertices[2], target, -1), roll(&d, 0.1, 0.9));
        point front =
            point_add(point_from_unit(triangle_normal(&t.triangle)), roll_direction(&d), 0.9);
        for (int side = -1; side <= 1; side += 2) {
            cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, front, -2 * side)));
            cast_hit hit;
            bool hits = rtk_cast_ray(&t.triangle, point_to_fine(point_add(target, front, side)),
                                     path, &hit);
            expect(hits == (side > 0), "trial %d", number);
            if (hits) {
                expect_near(metres(hit.distance), point_length(front), 20 * t.error, number);
            }
        }
    }
}
END_TEST

/* Two triangles meet along the z axis. The first is level, and the second rises at some angle. A
 * normal that leans further over the second than its own does is covered. */
START_TEST(an_edge_is_covered_beyond_its_neighbours_normal) {
    dice d = {30};
    for (int number = 0; number < trial_count(500); number++) {
        double length = roll_size(&d, 0.1, 100);
        double width = roll_size(&d, 0.1, 10);
        double rise = chance(&d, 0.3) ? 0 : roll(&d, -1.5, 1.5);
        double lean = roll(&d, 0.005, 1.5);
        point from = {0, 0, -length};
        point to = {0, 0, length};
        solid level = triangle_of(to, from, (point){-width, 0, 0});
        solid next = triangle_of(from, to, (point){width * cos(rise), width * sin(rise), 0});
        vec3 outward = cast_path_of(point_to_fine((point){sin(lean), cos(lean), 0})).direction;
        rtk_fine3 at = point_to_fine((point){0, 0, length * roll(&d, -0.5, 0.5)});
        rim_touch touch = rtk_rim_touch(&level, at, outward);
        expect(!touch.covers_itself && !rtk_covers(&level, &touch), "trial %d", number);
        if (fabs(lean + rise) > 0.003) {
            expect(rtk_covers(&next, &touch) == (lean + rise > 0), "trial %d", number);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    const int partners = sizeof PARTNERS / sizeof *PARTNERS;
    tcase_add_loop_test(tests, gaps_and_manifolds_agree_with_brute_force, 0, partners);
    tcase_add_loop_test(tests, a_cast_stops_at_the_first_touch, 0, partners);
    tcase_add_test(tests, a_ray_enters_from_the_front_alone);
    tcase_add_test(tests, an_edge_is_covered_beyond_its_neighbours_normal);
}
