/* Hulls against each kind of solid, beside brute force in doubles. */
#include <math.h>

#include <retick/floats.h>

#include "engine/collide/cast.h"
#include "engine/collide/collide.h"
#include "polytope.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const point UNSCALED = {1, 1, 1};
static const double MARGIN = 0.02;
static const double QUARTER_TURN = 1.5707963267948966;

static const rtk_shape_kind PARTNERS[] = {RTK_SHAPE_SPHERE, RTK_SHAPE_CAPSULE, RTK_SHAPE_BOX,
                                          RTK_SHAPE_HULL};

typedef struct hull_trial {
    solid a; /* a hull */
    solid b;
    point outward;
    double size;  /* of the smaller */
    double error; /* what the formats allow */
} hull_trial;

static bool chance(dice *d, double probability) {
    return roll(d, 0, 1) < probability;
}

/* Some are baked at their size, and some are scaled to it, evenly or not. */
static solid roll_hull(dice *d, double size) {
    rtk_vec3 points[RTK_MAX_HULL_VERTICES];
    uint32_t count = 2 * (uint32_t)(chance(d, 0.03) ? roll(d, 16, 33) : roll(d, 4, 9));
    bool scaled = chance(d, 0.5);
    roll_cloud(d, (cloud_style)roll(d, 0, CLOUD_STYLES), scaled ? 1 : size, points, count);
    point scale = scaled ? (point){size, size, size} : UNSCALED;
    if (scaled && chance(d, 0.5)) {
        scale.x *= roll_size(d, 0.1, 1);
        scale.y *= roll_size(d, 0.1, 1);
    }
    return hull_solid(bake_points(points, count), scale);
}

static solid roll_solid(dice *d, rtk_shape_kind kind, double size) {
    point half = {size * roll_size(d, 0.1, 1), size * roll_size(d, 0.1, 1), size};
    switch (kind) {
    case RTK_SHAPE_SPHERE:
        return make_sphere(half.x, ORIGIN);
    case RTK_SHAPE_CAPSULE:
        return make_capsule(half.x, size, ORIGIN);
    case RTK_SHAPE_BOX:
        return make_box(half, ORIGIN);
    default:
        return roll_hull(d, size);
    }
}

/* Often in line with the other, or nearly so. */
static solid roll_turn(dice *d, solid s) {
    s = turned(s, (point){QUARTER_TURN * floor(roll(d, 0, 2)), 0, 0});
    double angle = chance(d, 0.5) ? roll(d, 0, 3) : roll_size(d, 1e-9, 1e-1);
    return turned(s, point_add(ORIGIN, roll_direction(d), angle));
}

/* Moves B up to A along the normals that the engine finds. Any place would do for the test, but
 * those near a touch matter most. */
static void bring_to_gap(hull_trial *t, double wanted) {
    for (int i = 0; i < 3; i++) {
        vec3 normal;
        double gap = metres(rtk_separation_of(&t->a, &t->b, &normal));
        t->outward = point_from_unit(normal);
        t->b.center =
            fine3_add(t->b.center, point_to_fine(point_add(ORIGIN, t->outward, wanted - gap)));
    }
}

/* From 8 cm to 40 m, and now and then one of up to 8 km. GJK keeps 29 bits of a pair's span, which
 * is up to 8 times the sum of their sizes, and has 8 units of noise in each of two stages. */
static hull_trial roll_hull_trial(dice *d, rtk_shape_kind partner) {
    double sizes[2] = {roll_size(d, 0.08, 40), 0};
    sizes[1] = fmin(fmax(sizes[0] * roll_size(d, 0.1, 10), 0.08), 40);
    if (chance(d, 0.1)) {
        sizes[partner == RTK_SHAPE_BOX && chance(d, 0.5) ? 1 : 0] = roll_size(d, 50, 8000);
    }
    hull_trial t = {.a = roll_turn(d, roll_hull(d, sizes[0])),
                    .b = roll_turn(d, roll_solid(d, partner, sizes[1])),
                    .size = fmin(sizes[0], sizes[1]),
                    .error = 1e-6 + (sizes[0] + sizes[1]) * ldexp(8 * 2 * 16, -29)};
    point from = chance(d, 0.3) ? (point){0, 1, 0} : roll_direction(d);
    t.b.center = point_to_fine(point_add(ORIGIN, from, roll(d, 0, 1.5) * (sizes[0] + sizes[1])));
    if (chance(d, 0.9)) {
        bring_to_gap(&t,
                     chance(d, 0.6) ? -t.size * roll_size(d, 1e-7, 0.3) : roll_size(d, 1e-8, 0.04));
    }
    return t;
}

static void release(const hull_trial *t) {
    rtk_baked_release(t->a.baked);
    rtk_baked_release(t->b.kind == RTK_SHAPE_HULL ? t->b.baked : NULL);
}

static double sine_between(point a, point b) {
    return point_dot(a, b) > 0 ? point_length(point_cross(a, b)) / point_length(a) / point_length(b)
                               : 1;
}

/* How far out of flat a solid's faces may be, as a sine. A face is facets within 4 degrees of one
 * another before they are scaled. */
static double bend_of(const solid *s, const polytope *scaled) {
    if (s->kind != RTK_SHAPE_HULL) {
        return 0;
    }
    solid as_baked = hull_solid(s->baked, UNSCALED);
    polytope baked = polytope_of(&as_baked, as_baked.center);
    double most = 0;
    for (int i = 0; i < baked.triangle_count; i++) {
        for (int k = 0; k < i; k++) {
            if (sine_between(baked.normals[i], baked.normals[k]) < 0.071) {
                most = fmax(most, sine_between(scaled->normals[i], scaled->normals[k]));
            }
        }
    }
    return most;
}

/* A point may overhang a window by half a millimetre or a 16th of a radius, measured to within a
 * factor of two. It may also be off the surface by a face's bend over the manifold's width. */
static void check_points(const hull_trial *t, const manifold *m, double gap, int number) {
    polytope a = polytope_of(&t->a, t->a.center);
    polytope b = polytope_of(&t->b, t->b.center);
    point normal = point_from_unit(m->normal);
    point offset = point_from_fine(fine3_sub(t->b.center, t->a.center));
    double astray = 8 * t->error + 0.001 + b.radius / 8 +
                    3.5 * t->size * fmax(bend_of(&t->a, &a), bend_of(&t->b, &b));
    for (uint32_t i = 0; i < m->count; i++) {
        point on_a = point_from_fine(m->points[i].anchor_a);
        point on_b = point_from_fine(m->points[i].anchor_b);
        double separation = metres(m->points[i].separation);
        point across = point_add(point_add(offset, on_b, 1), on_a, -1);
        expect_near(point_length(point_add(across, normal, -separation)), 0, t->error, number);
        expect_within(separation, gap - t->error, MARGIN + t->error, number);
        expect_near(polytope_height(&a, on_a), 0, astray, number);
        expect_within(polytope_height(&b, on_b), -astray - b.radius, astray, number);
    }
}

START_TEST(gaps_and_manifolds_agree_with_brute_force) {
    dice d = {(uint64_t)_i};
    int touching = 0;
    for (int number = 0; number < trial_count(400); number++) {
        hull_trial t = roll_hull_trial(&d, PARTNERS[_i]);
        polytope a = polytope_of(&t.a, t.b.center);
        polytope b = polytope_of(&t.b, t.b.center);
        double gap = polytope_gap(&a, &b);
        vec3 normal;
        double found = metres(rtk_separation_of(&t.a, &t.b, &normal));
        expect_near(found, gap, t.error, number);
        expect_near(polytope_gap_along(&a, &b, point_from_unit(normal)), gap, t.error, number);
        expect_near(point_length(point_from_unit(normal)), 1, 1e-6, number);

        manifold m;
        if (rtk_collide(&t.a, &t.b, CONTACT_MARGIN, &m)) {
            /* Depths tie within 1.5 / 256 of the manifold's width, which is under 3.5 sizes. */
            double tie = 0.0002 + (m.count > 1 ? t.size : b.radius / 16) / 48;
            expect_within(metres(least_gap(&m)), gap - t.error, gap + 4 * t.error + tie, number);
            check_points(&t, &m, gap, number);
            touching++;
        } else {
            expect_within(gap, MARGIN - t.error, INFINITY, number);
        }
        release(&t);
    }
    ck_assert_int_gt(touching, 300);
}
END_TEST

static double gap_after(const hull_trial *t, point direction, double distance) {
    solid there = t->b;
    there.center = fine3_add(there.center, point_to_fine(point_add(ORIGIN, direction, distance)));
    polytope a = polytope_of(&t->a, t->b.center);
    polytope b = polytope_of(&there, t->b.center);
    return polytope_gap(&a, &b);
}

/* Each cast is aimed through a place where the two overlap, from one where they are apart. */
START_TEST(a_cast_stops_at_the_first_touch) {
    dice d = {10U + (uint64_t)_i};
    for (int number = 0; number < trial_count(100); number++) {
        hull_trial t = roll_hull_trial(&d, PARTNERS[_i]);
        bring_to_gap(&t, -t.size / 50);
        point back = point_add(t.outward, roll_direction(&d), 0.9);
        cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, back, -4 * t.size)));
        t.b.center = fine3_sub(t.b.center, fine3_along(path.direction, path.length));
        cast_hit hit;
        expect(rtk_cast_solid(&t.a, &t.b, path, &hit) && !hit.started_inside, "trial %d", number);
        point direction = point_from_unit(path.direction);
        expect_near(gap_after(&t, direction, metres(hit.distance)), 0, 2 * t.error, number);
        expect_within(point_dot(point_from_unit(hit.normal), direction), -1.001, 0, number);
        polytope a = polytope_of(&t.a, hit.point);
        expect_near(polytope_height(&a, ORIGIN), 0, 16 * t.error, number);
        release(&t);
    }
}
END_TEST

/* A ray that is aimed at a point inside must hit on the way. One that is in a supporting plane,
 * lifted a little, must miss. */
START_TEST(rays_hit_the_surface_and_miss_beside_it) {
    dice d = {20};
    for (int number = 0; number < trial_count(500); number++) {
        hull_trial t = roll_hull_trial(&d, RTK_SHAPE_SPHERE);
        polytope a = polytope_of(&t.a, t.a.center);
        point vertex = a.vertices[number % a.vertex_count];
        double reach = 2 * metres(type_of(&t.a)->measures(&t.a).outer_radius);
        point from = point_add(vertex, roll_direction(&d), 2 * reach);
        cast_path path =
            cast_path_of(point_to_fine(point_add(point_add(ORIGIN, vertex, 0.99), from, -1)));
        cast_hit hit;
        expect(rtk_cast_ray(&t.a, point_to_fine(from), path, &hit), "trial %d misses", number);
        point at = point_from_fine(hit.point);
        expect_near(polytope_height(&a, at), 0, t.error, number);
        expect_near(polytope_height(&a, point_add(at, point_from_unit(hit.normal), 1)), 1,
                    t.error + 1e-6, number);

        vec3 up = hit.normal;
        point along = point_cross(point_from_unit(up), roll_direction(&d));
        along = point_add(ORIGIN, along, reach / point_length(along));
        from = point_add(point_add(at, point_from_unit(up), 4 * t.error), along, -1);
        path = cast_path_of(point_to_fine(point_add(along, along, 1)));
        expect(!rtk_cast_ray(&t.a, point_to_fine(from), path, &hit), "trial %d hits", number);
        expect(rtk_cast_ray(&t.a, t.a.center, path, &hit) && hit.started_inside, "trial %d",
               number);
        release(&t);
    }
}
END_TEST

START_TEST(bounds_support_points_and_measures_agree_with_the_vertices) {
    dice d = {30};
    for (int number = 0; number < trial_count(300); number++) {
        hull_trial t = roll_hull_trial(&d, RTK_SHAPE_SPHERE);
        const shape_type *type = type_of(&t.a);
        polytope a = polytope_of(&t.a, t.a.center);
        polytope center = {.vertex_count = 1};
        vec3 toward = cast_path_of(point_to_fine(roll_direction(&d))).direction;
        expect_near(metres(support_along(&t.a, toward, t.a.center)),
                    -polytope_gap_along(&a, &center, point_from_unit(toward)), t.error, number);
        shape_face face = type->supporting_face(&t.a, toward);
        for (uint32_t i = 0; i < face.count; i++) {
            expect_near(metres(fine3_dot(face.corners[i], face.normal)),
                        -polytope_gap_along(&a, &center, point_from_unit(face.normal)), t.error,
                        number);
        }
        double outer = 0;
        double tallest = 0;
        for (int i = 0; i < a.vertex_count; i++) {
            outer = fmax(outer, point_length(a.vertices[i]));
            tallest = fmax(tallest, fabs(a.vertices[i].y));
        }
        shape_measures measures = type->measures(&t.a);
        expect_within(metres(type->extents(&t.a).y), tallest - t.error, 2 * outer, number);
        expect_near(metres(measures.outer_radius), outer, t.error, number);
        expect_near(measures.thickness / 65536.0, -polytope_height(&a, ORIGIN), t.error + 1e-5,
                    number);
        release(&t);
    }
}
END_TEST

static rtk_baked *bake_doubles(const point *points, uint32_t count) {
    rtk_vec3 rounded[RTK_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        rounded[i] = rtk_vec3_from_doubles(points[i].x, points[i].y, points[i].z);
    }
    return bake_points(rounded, count);
}

/* With its points where they were given. */
static solid as_given(const rtk_baked *hull) {
    solid s = hull_solid(hull, UNSCALED);
    s.center = rtk_solid_middle(&s);
    return s;
}

static double width_of(const manifold *m) {
    double widest = 0;
    for (uint32_t i = 0; i < m->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            rtk_fine3 side = fine3_sub(m->points[i].anchor_a, m->points[k].anchor_a);
            widest = fmax(widest, point_length(point_from_fine(side)));
        }
    }
    return widest;
}

/* Its corners are a millimetre out of true, as when they are typed with three decimals. */
START_TEST(a_rough_face_rests_on_its_whole_width) {
    dice d = {40};
    for (int number = 0; number < 100; number++) {
        point corners[12];
        for (int i = 0; i < 12; i++) {
            double angle = (i % 6) * QUARTER_TURN * 4 / 6;
            corners[i] = (point){cos(angle), (i < 6 ? 0 : 1) + roll(&d, -0.001, 0.001), sin(angle)};
        }
        rtk_baked *prism = bake_doubles(corners, 12);
        solid below = as_given(prism);
        solid above = turned(below, (point){0, roll(&d, 0, 3), 0});
        above.center.y += FINE_ONE - FINE_MILLI(3);
        manifold m;
        expect(rtk_collide(&below, &above, CONTACT_MARGIN, &m) && m.count == 4, "trial %d", number);
        expect_within(width_of(&m), sqrt(3) - 0.01, 2.01, number);
        rtk_baked_release(prism);
    }
}
END_TEST

/* The slanted end faces the floor better than either side of the blade does. */
START_TEST(a_blade_touches_at_both_ends_of_its_edge) {
    const point corners[] = {{-1, 0, 0},   {1, 0, 0},     {-3, 1, 0.05},
                             {3, 1, 0.05}, {3, 1, -0.05}, {-3, 1, -0.05}};
    rtk_baked *blade = bake_doubles(corners, 6);
    solid edge_down = turned(as_given(blade), (point){0, 0, 0.001});
    solid floor = make_box((point){5, 1, 5}, (point){0, -1, 0});
    manifold m;
    ck_assert(rtk_collide(&edge_down, &floor, CONTACT_MARGIN, &m));
    ck_assert_uint_eq(m.count, 2);
    ck_assert_double_eq_tol(width_of(&m), 2, 1e-4);
    rtk_baked_release(blade);
}
END_TEST

/* On the ridge of a roof, and on one of its slopes. */
START_TEST(a_capsule_lies_on_two_points) {
    const point corners[] = {{-1, 0, -1}, {1, 0, -1}, {0, 1, -1}, {-1, 0, 1}, {1, 0, 1}, {0, 1, 1}};
    const point places[] = {{0, 1.249, 0.5}, {0.676, 0.676, 0.5}};
    rtk_baked *roof = bake_doubles(corners, 6);
    solid hull = as_given(roof);
    solid log = turned(make_capsule(0.25, 1, places[_i]), (point){QUARTER_TURN, 0, 0});
    manifold m;
    ck_assert(rtk_collide(&hull, &log, CONTACT_MARGIN, &m));
    ck_assert_uint_eq(m.count, 2);
    ck_assert_double_eq_tol(width_of(&m), 1.5, 1e-4);
    rtk_baked_release(roof);
}
END_TEST

void add_tests(TCase *tests) {
    const int partners = sizeof PARTNERS / sizeof *PARTNERS;
    tcase_add_loop_test(tests, gaps_and_manifolds_agree_with_brute_force, 0, partners);
    tcase_add_loop_test(tests, a_cast_stops_at_the_first_touch, 0, partners);
    tcase_add_test(tests, rays_hit_the_surface_and_miss_beside_it);
    tcase_add_test(tests, bounds_support_points_and_measures_agree_with_the_vertices);
    tcase_add_test(tests, a_rough_face_rests_on_its_whole_width);
    tcase_add_test(tests, a_blade_touches_at_both_ends_of_its_edge);
    tcase_add_loop_test(tests, a_capsule_lies_on_two_points, 0, 2);
}
