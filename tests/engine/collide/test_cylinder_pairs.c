/* A cylinder against every convex kind, checked in doubles.
 *
 * A gap is proved from both sides. The shadows on its normal show that it is no less, and a point
 * on each solid that it is no more. A search over all directions checks the depth of an overlap. */
#include <math.h>

#include "engine/collide/cast.h"
#include "lone_triangle.h"
#include "tests/engine/collide/convex.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};
static const point CUBE = {0.5, 0.5, 0.5};
static const point UP = {0, 1, 0};
static const double QUARTER_TURN = 1.5707963267948966;
static const double MARGIN = 0.02;
static const double STEP = 1.0 / 65536;

static const rtk_shape_kind partners[] = {RTK_SHAPE_SPHERE,   RTK_SHAPE_CAPSULE, RTK_SHAPE_BOX,
                                          RTK_SHAPE_CYLINDER, RTK_SHAPE_HULL,    SHAPE_TRIANGLE};

enum {
    PARTNERS = sizeof partners / sizeof *partners,
    BOX_AND_BOX = 8, /* a pairing of roll_trial() */
    HULLS = 2 * CLOUD_STYLES,
};

static const rtk_baked *roll_hull(dice *d) {
    static rtk_baked *hulls[HULLS];
    int number = (int)roll(d, 0, HULLS);
    if (hulls[number] == NULL) {
        rtk_vec3 points[20];
        uint32_t count = number < CLOUD_STYLES ? 10 : 20;
        roll_cloud(&(dice){(uint64_t)number}, (cloud_style)(number % CLOUD_STYLES), 1, points,
                   count);
        hulls[number] = bake_points(points, count);
    }
    return hulls[number];
}

/* A solid of about the size of a box, in its place. */
static solid remade(dice *d, solid box, rtk_shape_kind kind) {
    point half = {box.half.x * STEP, box.half.y * STEP, box.half.z * STEP};
    solid made = box;
    if (kind == RTK_SHAPE_SPHERE) {
        made = make_sphere(half.x, ORIGIN);
    } else if (kind == RTK_SHAPE_CAPSULE) {
        made = make_capsule(half.x, half.y, ORIGIN);
    } else if (kind == RTK_SHAPE_CYLINDER) {
        made = make_cylinder(half.x, half.y, ORIGIN);
    } else if (kind == RTK_SHAPE_HULL) {
        double size = fmin(half.x, 50);
        made = hull_solid(roll_hull(d), (point){size, roll(d, 0, 2) < 1 ? size : 2 * size, size});
    } else if (kind == SHAPE_TRIANGLE) {
        const rtk_vec3 corners[3] = {{-box.half.x, 0, -box.half.z},
                                     {(fix16_t)roll(d, -box.half.x, box.half.x), 0, box.half.z},
                                     {box.half.x, 0, -box.half.z}};
        made = make_triangle(&box, corners);
    }
    made.center = box.center;
    made.axes = box.axes;
    return made;
}

/* Between a point of the surface and the centre, and often at one of those. */
static rtk_fine3 roll_point_in(dice *d, const solid *s) {
    int64_t length = 0;
    vec3 direction = rtk_direction_of(point_to_fine(roll_direction(d)), &length);
    double share = fmax(0, fmin(1, roll(d, -0.2, 1.5)));
    return fine3_scale(type_of(s)->support_point(s, direction), (unit)(share * UNIT_ONE));
}

static double size_of(const solid *s) {
    return metres(type_of(s)->measures(s).outer_radius);
}

/* Brings B in from afar until the gap is about the one wanted. */
static void set_gap(trial *t, double wanted) {
    t->b = moved(t->b, point_to_fine(t->outward), 2 * (size_of(&t->a) + size_of(&t->b)) + 1);
    for (int i = 0; i < 8; i++) {
        vec3 normal;
        double over = metres(rtk_separation_of(&t->a, &t->b, &normal)) - wanted;
        double closing = point_dot(point_from_unit(normal), t->outward);
        t->b = moved(t->b, point_to_fine(t->outward), closing > 0.05 ? -over / closing : 0);
    }
}

/* The sizes and rotations are those of two boxes. Either solid may be the cylinder. */
static trial roll_pair(dice *d, int partner) {
    trial t = roll_trial(d, BOX_AND_BOX);
    bool first = roll(d, 0, 2) < 1;
    t.a = remade(d, t.a, first ? RTK_SHAPE_CYLINDER : partners[partner]);
    t.b = remade(d, t.b, first ? partners[partner] : RTK_SHAPE_CYLINDER);
    rtk_fine3 shared = fine3_add(t.a.center, roll_point_in(d, &t.a));
    t.b.center = fine3_sub(shared, roll_point_in(d, &t.b));
    double reach = size_of(&t.a) + size_of(&t.b);
    t.error = 5e-6 + 2e-7 * reach;
    if (roll(d, 0, 8) > 1) {
        double gap = roll_size(d, 1e-5, 0.03);
        set_gap(&t, roll(d, 0, 2) < 1 ? gap : -gap / 6);
    }
    return t;
}

typedef struct scene {
    convex a, b;
} scene;

static const scene *scene_of(const solid *a, const solid *b) {
    static scene both;
    convex_of(a, a->center, &both.a);
    convex_of(b, a->center, &both.b);
    return &both;
}

static point from_a(const trial *t, rtk_fine3 place) {
    return point_from_fine(fine3_sub(place, t->a.center));
}

/* Two gaps that differ by the error can be this far apart along a curved surface. */
static double drift_of(const trial *t) {
    return sqrt(2 * t->error * fmin(size_of(&t->a), size_of(&t->b))) / 4 + 4 * t->error;
}

/* The search around a rim finds one way out, and two cylinders this deep may have a better. */
static bool is_deep(const trial *t, double gap) {
    return t->a.kind == t->b.kind && gap < -fmin(thickness_of(&t->a), thickness_of(&t->b)) / 2;
}

START_TEST(gaps_are_exact) {
    dice d = {700U + (uint64_t)_i};
    int overlaps = 0;
    for (int number = 0; number < trial_count(300); number++) {
        trial t = roll_pair(&d, _i);
        if (number % 3 == 0) {
            t.b = moved(t.b, point_to_fine(roll_direction(&d)), roll_size(&d, 0.01, 10));
        }
        const scene *s = scene_of(&t.a, &t.b);
        solid_gap found = rtk_gap_between(&t.a, &t.b);
        double gap = metres(found.distance);
        point normal = point_from_unit(found.normal);
        expect_near(point_length(normal), 1, 1e-6, number);
        expect_near(convex_gap_along(&s->a, &s->b, normal), gap, t.error, number);
        expect(fabs(gap) <= t.error || rtk_solids_overlap(&t.a, &t.b) == (gap < 0),
               "trial %d: overlap", number);
        if (gap > 0) {
            expect_near(convex_height(&s->a, from_a(&t, found.point_a)), 0, drift_of(&t), number);
            expect_near(convex_height(&s->b, from_a(&t, found.point_b)), 0, drift_of(&t), number);
        }
        if (number % 8 == 0 && !is_deep(&t, gap)) {
            expect_within(convex_gap(&s->a, &s->b), -INFINITY, gap + t.error, number);
        }
        overlaps += gap < 0;
    }
    ck_assert_int_gt(overlaps, 60);
}
END_TEST

/* A line that lies a sixteenth of the radii aside is taken as lying along the side, and points
 * within half a millimetre as one. */
static void check_points(const trial *t, const manifold *m, double gap, int number) {
    const scene *s = scene_of(&t->a, &t->b);
    point normal = point_from_unit(m->normal);
    double radii = (t->a.half.x + t->a.radius + t->b.half.x + t->b.radius) * STEP;
    double astray = drift_of(t) + (m->count > 1 ? radii / 16 : 0.0005) + fmax(-gap, 0);
    for (uint32_t i = 0; i < m->count; i++) {
        point on_a = point_from_fine(m->points[i].anchor_a);
        point on_b = point_add(s->b.center, point_from_fine(m->points[i].anchor_b), 1);
        double separation = metres(m->points[i].separation);
        point across = point_add(point_add(on_b, on_a, -1), normal, -separation);
        expect_near(point_length(across), 0, t->error, number);
        expect_within(separation, gap - t->error, MARGIN + 8 * t->error, number);
        if (!is_deep(t, gap)) {
            expect_near(convex_height(&s->a, on_a), 0, astray, number);
            expect_near(convex_height(&s->b, on_b), 0, astray, number);
        }
    }
}

START_TEST(manifolds_lie_on_both_solids_and_reach_the_gap) {
    dice d = {800U + (uint64_t)_i};
    int touching = 0;
    for (int number = 0; number < trial_count(300); number++) {
        trial t = roll_pair(&d, _i);
        vec3 normal;
        double gap = metres(rtk_separation_of(&t.a, &t.b, &normal));
        manifold m;
        if (!rtk_collide(&t.a, &t.b, CONTACT_MARGIN, &m)) {
            expect_within(gap, MARGIN - t.error, INFINITY, number);
            continue;
        }
        /* Depths tie within a 256th of the manifold's width one way, and half that the other. */
        double tie = 3 * fmin(size_of(&t.a), size_of(&t.b)) / 256;
        expect_within(metres(least_gap(&m)), gap - t.error, gap + 4 * t.error + tie, number);
        check_points(&t, &m, gap, number);
        touching++;
    }
    ck_assert_int_gt(touching, 200);
}
END_TEST

/* B is cast back through where it was. It must stop at the first touch, if there is one. */
START_TEST(casts_stop_at_the_first_touch) {
    dice d = {900U + (uint64_t)_i};
    int hits = 0;
    for (int number = 0; number < trial_count(150); number++) {
        trial t = roll_pair(&d, _i);
        vec3 normal;
        bool must_hit = metres(rtk_separation_of(&t.a, &t.b, &normal)) < -4 * t.error;
        point heading = roll(&d, 0, 3) < 1 ? point_from_unit(t.a.axes.x) : roll_direction(&d);
        rtk_fine3 travel = point_to_fine(point_add(ORIGIN, heading, roll_size(&d, 0.01, 300)));
        solid start = moved(t.b, travel, -1);
        cast_path path = cast_path_of(travel);
        cast_hit hit;
        if (!rtk_cast_solid(&t.a, &start, path, &hit)) {
            expect(!must_hit, "trial %d: missed", number);
        } else if (!hit.started_inside) {
            solid there = moved(start, fine3_along(path.direction, hit.distance), 1);
            const scene *s = scene_of(&t.a, &there);
            point outward = point_from_unit(hit.normal);
            expect_near(convex_gap_along(&s->a, &s->b, outward), 0, 4 * t.error, number);
            expect_within(point_dot(outward, heading), -1.001, 0.001, number);
            expect_near(convex_height(&s->a, from_a(&t, hit.point)), 0, drift_of(&t), number);
            expect_near(convex_height(&s->b, from_a(&t, hit.point)), 0, drift_of(&t), number);
            hits++;
        }
    }
    ck_assert_int_gt(hits, 20);
}
END_TEST

/* Each ray goes through a point of a rim, the side or a cap, towards one that is inside. */
START_TEST(rays_enter_where_they_are_aimed) {
    dice d = {1000};
    for (int number = 0; number < trial_count(2000); number++) {
        double radius = roll_size(&d, 0.01, 50);
        solid s = turned(make_cylinder(radius, radius * roll_size(&d, 0.5, 2), ORIGIN),
                         point_add(ORIGIN, roll_direction(&d), 3));
        double around = roll(&d, -4, 4);
        double out = s.half.x * STEP * (number % 3 == 1 ? roll(&d, 0, 1) : 1);
        double up = s.half.y * STEP * (number % 3 == 2 ? roll(&d, -1, 1) : 1);
        point spoke = point_add(point_add(ORIGIN, point_from_unit(s.axes.x), cos(around)),
                                point_from_unit(s.axes.z), sin(around));
        point target = point_add(point_add(ORIGIN, spoke, out), point_from_unit(s.axes.y), up);
        point back = point_add(target, roll_direction(&d), radius / 4);
        double distance = roll_size(&d, 0.01, 100) * radius;
        back = point_add(ORIGIN, back, distance / point_length(back));
        cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, back, -2)));
        cast_hit hit;
        expect(rtk_cast_ray(&s, point_to_fine(point_add(target, back, 1)), path, &hit),
               "trial %d: missed", number);
        expect_near(metres(hit.distance), distance, 5e-6 + 2e-7 * (distance + radius), number);
        point normal = number % 3 == 1 ? point_from_unit(s.axes.y) : spoke;
        expect(number % 3 == 0 || point_dot(point_from_unit(hit.normal), normal) > 1 - 1e-6,
               "trial %d: normal", number);
    }
}
END_TEST

static bool ray_hits(point origin, point travel, cast_hit *hit) {
    solid target = make_cylinder(0.5, 1, ORIGIN);
    return rtk_cast_ray(&target, point_to_fine(origin), cast_path_of(point_to_fine(travel)), hit);
}

START_TEST(a_ray_hits_only_if_it_goes_in) {
    cast_hit hit;
    ck_assert(!ray_hits((point){0.5, -5, 0}, (point){0, 10, 0}, &hit));
    ck_assert(!ray_hits((point){-5, 1, 0}, (point){10, 0, 0}, &hit));
    ck_assert(!ray_hits((point){0.4, -5, 0.4}, (point){0, 10, 0}, &hit));
    ck_assert(!ray_hits((point){0, 1.6, 0}, (point){5, -5, 0}, &hit));
    ck_assert(!ray_hits((point){0, 1, 0}, UP, &hit));
    ck_assert(ray_hits((point){0, 1, 0}, (point){0, -1, 0}, &hit));
    ck_assert(hit.distance == 0 && !hit.started_inside && hit.normal.y == UNIT_ONE);
    ck_assert(ray_hits(ORIGIN, UP, &hit) && hit.started_inside);
}
END_TEST

static manifold touch(solid a, solid b, uint32_t count, point normal) {
    manifold m;
    ck_assert(rtk_collide(&a, &b, CONTACT_MARGIN, &m));
    ck_assert_uint_eq(m.count, count);
    ck_assert_double_le(point_length(point_add(point_from_unit(m.normal), normal, -1)), 1e-6);
    return m;
}

static void assert_anchor(const manifold *m, point wanted) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < m->count; i++) {
        point anchor = point_from_fine(m->points[i].anchor_b);
        nearest = fmin(nearest, point_length(point_add(anchor, wanted, -1)));
    }
    ck_assert_double_le(nearest, 1e-4);
}

static solid log_at(point center) {
    return turned(make_cylinder(0.25, 1, center), (point){0, 0, QUARTER_TURN});
}

START_TEST(a_cap_stands_on_four_points_of_its_rim) {
    const solid grounds[] = {make_box((point){16000, 0.5, 16000}, ORIGIN),
                             make_cylinder(3, 0.5, ORIGIN), make_cylinder(0.5, 0.5, ORIGIN)};
    manifold m = touch(grounds[_i], make_cylinder(0.5, 0.5, (point){0, 0.999, 0}), 4, UP);
    for (uint32_t i = 0; i < 4; i++) {
        point anchor = point_from_fine(m.points[i].anchor_b);
        assert_anchor(&m, (point){-anchor.z, -0.5, anchor.x});
        ck_assert_double_eq_tol(hypot(anchor.x, anchor.z), 0.5, 1e-4);
    }
}
END_TEST

START_TEST(a_cap_overhangs_an_edge_along_a_chord) {
    solid ledge = make_box((point){2, 0.5, 2}, (point){-2.3, 0, 0});
    manifold m = touch(ledge, make_cylinder(0.5, 0.5, (point){0, 0.999, 0}), 3, UP);
    assert_anchor(&m, (point){-0.3, -0.5, 0.4});
    assert_anchor(&m, (point){-0.3, -0.5, -0.4});
    assert_anchor(&m, (point){-0.5, -0.5, 0});
}
END_TEST

/* The triangle stands upright, and its second edge passes under the rim just below its first. */
START_TEST(a_cap_bears_on_the_top_edge_of_an_upright_triangle) {
    const solid frame = make_box(CUBE, ORIGIN);
    const solid drum = turned(make_cylinder(0.25, 0.25, (point){0, 0.25, 0}), (point){0, 0, -2e-4});
    for (int beyond = 1; beyond <= 10; beyond++) {
        const rtk_vec3 around[] = {
            {RTK_INT(-2), 0, 0}, {RTK_MILLI(250 + beyond), 0, 0}, {RTK_INT(-2), RTK_INT(-1), 0}};
        const rtk_vec3 corners[] = {around[_i % 3], around[(_i + 1 + _i / 3) % 3],
                                    around[(_i + 2 - _i / 3) % 3]};
        solid side = make_triangle(&frame, corners);
        manifold m;
        ck_assert(rtk_collide(&side, &drum, CONTACT_MARGIN, &m));
        ck_assert_uint_eq(m.count, 2);
        for (uint32_t i = 0; i < m.count; i++) {
            ck_assert_double_eq_tol(metres(m.points[i].separation), 0, 0.25 * 2e-4 + STEP);
        }
    }
}
END_TEST

START_TEST(a_side_lies_on_a_line_that_rolling_does_not_move) {
    const solid grounds[] = {make_box(CUBE, ORIGIN), make_cylinder(0.5, 0.5, ORIGIN),
                             turned(make_cylinder(0.5, 0.5, ORIGIN), (point){0, 0, QUARTER_TURN}),
                             turned(make_capsule(0.5, 0.5, ORIGIN), (point){0, 0, QUARTER_TURN})};
    for (int turn = 0; turn < 12; turn++) {
        solid log = turned(log_at((point){0.75, 0.749, 0}), (point){0, turn, 0});
        manifold m = touch(grounds[_i], log, 2, UP);
        assert_anchor(&m, (point){-1, -0.25, 0});
        assert_anchor(&m, (point){-0.25, -0.25, 0});
        ck_assert_double_eq_tol(metres(least_gap(&m)), -0.001, 1e-6);
    }
}
END_TEST

START_TEST(crossed_sides_touch_at_one_point) {
    solid across = turned(make_cylinder(0.25, 1, ORIGIN), (point){QUARTER_TURN, 0, 0});
    manifold m = touch(across, log_at((point){0.5, 0.5, 0}), 1, UP);
    assert_anchor(&m, (point){-0.5, -0.25, 0});
}
END_TEST

START_TEST(solids_with_one_centre_part_the_shortest_way) {
    const solid solids[] = {make_sphere(0.5, ORIGIN), make_capsule(0.5, 1, ORIGIN),
                            make_box(CUBE, ORIGIN), make_cylinder(0.5, 1, ORIGIN)};
    manifold m;
    ck_assert(rtk_collide(&solids[_i], &solids[3], CONTACT_MARGIN, &m));
    ck_assert_double_eq_tol(metres(least_gap(&m)), -1, 1e-6);
    ck_assert_double_eq_tol(point_length(point_from_unit(m.normal)), 1, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, gaps_are_exact, 0, PARTNERS);
    tcase_add_loop_test(tests, manifolds_lie_on_both_solids_and_reach_the_gap, 0, PARTNERS);
    tcase_add_loop_test(tests, casts_stop_at_the_first_touch, 0, PARTNERS);
    tcase_add_test(tests, rays_enter_where_they_are_aimed);
    tcase_add_test(tests, a_ray_hits_only_if_it_goes_in);
    tcase_add_loop_test(tests, a_cap_stands_on_four_points_of_its_rim, 0, 3);
    tcase_add_test(tests, a_cap_overhangs_an_edge_along_a_chord);
    tcase_add_loop_test(tests, a_cap_bears_on_the_top_edge_of_an_upright_triangle, 0, 6);
    tcase_add_loop_test(tests, a_side_lies_on_a_line_that_rolling_does_not_move, 0, 4);
    tcase_add_test(tests, crossed_sides_touch_at_one_point);
    tcase_add_loop_test(tests, solids_with_one_centre_part_the_shortest_way, 0, 4);
}
