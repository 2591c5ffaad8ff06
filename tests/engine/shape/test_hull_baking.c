/* Baking hulls: what is made, what is refused, and their mass. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <retick/floats.h>

#include <retick/mesh.h>

#include "engine/shape/polyhedron.h"
#include "tests/engine/collide/polytope.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

static const point ORIGIN = {0, 0, 0};

static rtk_hull_def def_of(const rtk_vec3 *points, uint32_t count) {
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    def.point_count = count;
    return def;
}

static rtk_baked *roll_hull(dice *d, double size, rtk_vec3 points[RTK_MAX_HULL_VERTICES],
                            uint32_t *count) {
    *count = 2 * (uint32_t)roll(d, 4, 33);
    roll_cloud(d, (cloud_style)roll(d, 0, CLOUD_STYLES), size, points, *count);
    return bake_points(points, *count);
}

static rtk_baked *saved_and_loaded(const rtk_baked *hull) {
    uint8_t bytes[1024];
    rtk_baked *loaded = NULL;
    expect(rtk_baked_save(hull, bytes, sizeof bytes) == RTK_OK &&
               rtk_baked_load(bytes, rtk_baked_size(hull), NULL, &loaded, NULL) == RTK_OK,
           "a hull did not survive its file");
    return loaded;
}

START_TEST(order_repeats_and_saving_change_nothing) {
    dice d = {1};
    for (int number = 0; number < trial_count(60); number++) {
        rtk_vec3 points[2 * RTK_MAX_HULL_VERTICES];
        uint32_t count = 0;
        rtk_baked *hull = roll_hull(&d, roll_size(&d, 0.05, 10000), points, &count);
        memcpy(points + count, points, count * sizeof *points);
        for (uint32_t i = 1; i < 2 * count; i++) {
            uint32_t other = (uint32_t)roll(&d, 0, i);
            rtk_vec3 moved_point = points[i];
            points[i] = points[other];
            points[other] = moved_point;
        }
        rtk_baked *shuffled = bake_points(points, 2 * count);
        rtk_baked *loaded = saved_and_loaded(hull);
        const hull_surface *surface = &hull_of(hull)->surface;
        expect(same_name(hull->name, shuffled->name) && same_name(hull->name, loaded->name) &&
                   memcmp(surface->sides, hull_of(loaded)->surface.sides,
                          surface->side_count * sizeof(hull_side)) == 0,
               "trial %d", number);
        rtk_baked_release(hull);
        rtk_baked_release(shuffled);
        rtk_baked_release(loaded);
    }
}
END_TEST

static bool has_twin(const hull_surface *surface, const hull_side *side) {
    for (uint32_t i = surface->first_leaving[side->to]; i != NO_SIDE;
         i = surface->sides[i].next_leaving) {
        const hull_side *twin = &surface->sides[i];
        if (twin->to == side->from) {
            return twin->facet == side->neighbour && twin->neighbour == side->facet;
        }
    }
    return false;
}

static void check_surface(const hull_surface *surface, int number) {
    expect(surface->vertex_count + surface->facet_count == surface->side_count / 2 + 2,
           "trial %d breaks Euler's formula", number);
    for (uint32_t i = 0; i < surface->side_count; i++) {
        expect(has_twin(surface, &surface->sides[i]), "trial %d is not closed", number);
    }
}

/* Directions on the borders of the support map's cells are tried as well as those within. */
static void check_support_map(const polyhedron *p, dice *d, int number) {
    for (int i = 0; i < 200; i++) {
        int64_t step = i % 2 == 0 ? 1 : UNIT_ONE / 4;
        triple direction;
        for (int axis = 0; axis < 3; axis++) {
            direction.at[axis] = llround(roll(d, -UNIT_ONE, UNIT_ONE) / (double)step) * step;
        }
        int64_t found = rank_along(p->surface, polyhedron_support(p, direction), direction);
        for (uint32_t k = 0; k < p->surface->vertex_count; k++) {
            expect(rank_along(p->surface, k, direction) < found + RTK_MAX_HULL_VERTICES, "trial %d",
                   number);
        }
    }
}

START_TEST(surfaces_are_closed_and_the_support_map_misses_no_vertex) {
    dice d = {2};
    check_surface(&rtk_cube_surface, -1);
    for (int number = 0; number < trial_count(100); number++) {
        rtk_vec3 points[RTK_MAX_HULL_VERTICES];
        uint32_t count = 0;
        rtk_baked *hull = roll_hull(&d, roll_size(&d, 0.05, 10000), points, &count);
        solid s = hull_solid(hull, (point){1, 1, 1});
        polyhedron p = polyhedron_of(&s, 0);
        check_surface(p.surface, number);
        check_support_map(&p, &d, number);
        rtk_baked_release(hull);
    }
}
END_TEST

START_TEST(a_triangle_numbers_its_corners_as_the_list_of_vertices_does) {
    dice d = {4};
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t count = 0;
    rtk_baked *hull = roll_hull(&d, 1, vertices, &count);
    count = rtk_hull_vertices(hull, vertices, RTK_MAX_HULL_VERTICES);
    ck_assert_uint_eq(rtk_baked_triangle_count(hull), 2 * count - 4); /* by Euler's formula */
    for (uint32_t part = 0; part < rtk_baked_triangle_count(hull); part++) {
        rtk_triangle triangle;
        assert_ok(rtk_baked_get_triangle(hull, part, &triangle));
        for (int i = 0; i < 3; i++) {
            ck_assert_mem_eq(&triangle.corners[i], &vertices[triangle.vertices[i]],
                             sizeof(rtk_vec3));
        }
    }
    rtk_baked_release(hull);
}
END_TEST

/* A modelling tool's cube, subdivided and turned: rounding lifts many points out of its sides. */
START_TEST(rounding_makes_no_corners) {
    enum {
        ACROSS = 7,
        COUNT = ACROSS * ACROSS * ACROSS
    };
    dice d = {3};
    for (int number = 0; number < trial_count(40); number++) {
        mat3 axes = turned(make_sphere(1, ORIGIN), roll_direction(&d)).axes;
        rtk_vec3 points[COUNT];
        for (int i = 0; i < COUNT; i++) {
            rtk_fine3 steps = {i % ACROSS, i / ACROSS % ACROSS, i / ACROSS / ACROSS};
            points[i] = fine3_to_fix16(fine3_to_world(&axes, fine3_times(steps, FINE_ONE / 4)));
        }
        rtk_baked *hull = bake_points(points, COUNT);
        const hull_surface *surface = &hull_of(hull)->surface;
        expect_within(surface->vertex_count, 8, 8, number);
        for (uint32_t i = 0; i < surface->facet_count; i++) {
            expect_within(surface->facets[i].corner_count, 4, 4, number);
        }
        rtk_baked_release(hull);
    }
}
END_TEST

typedef struct integrals {
    double volume;
    point mean;
    double second[3][3]; /* the means of products of coordinates */
} integrals;

/* By a rule that is exact for quadratics: four points in each tetrahedron, of equal weight. */
static integrals integrate(const polytope *p, const rtk_baked *hull) {
    const double near = (5 + 3 * sqrt(5)) / 20;
    const double far = (5 - sqrt(5)) / 20;
    uint32_t corners[RTK_MAX_HULL_TRIANGLES][3];
    rtk_hull_triangles(hull, corners[0], RTK_MAX_HULL_TRIANGLES);
    integrals sum = {0};
    for (int i = 0; i < p->triangle_count; i++) {
        const point *v = p->vertices;
        point tips[] = {v[corners[i][0]], v[corners[i][1]], v[corners[i][2]], ORIGIN};
        double weight = point_dot(tips[0], point_cross(tips[1], tips[2])) / 24;
        point all = point_add(point_add(tips[0], tips[1], 1), tips[2], 1);
        for (int k = 0; k < 4; k++) {
            point at = point_add(point_add(ORIGIN, all, far), tips[k], near - far);
            const double xyz[] = {at.x, at.y, at.z};
            sum.volume += weight;
            sum.mean = point_add(sum.mean, at, weight);
            for (int entry = 0; entry < 9; entry++) {
                sum.second[entry / 3][entry % 3] += weight * xyz[entry / 3] * xyz[entry % 3];
            }
        }
    }
    return sum;
}

static point axis_of(rtk_quat q, int axis) {
    mat3 axes = mat3_from_quat(rtk_unit_rotation(q.x, q.y, q.z, q.w));
    const vec3 each[] = {axes.x, axes.y, axes.z};
    return point_from_unit(each[axis]);
}

/* The entry of the inertia tensor between two directions, for each kilogram. */
static double inertia_between(const integrals *sum, point a, point b) {
    const double u[] = {a.x, a.y, a.z};
    const double v[] = {b.x, b.y, b.z};
    double total = (sum->second[0][0] + sum->second[1][1] + sum->second[2][2]) * point_dot(a, b);
    for (int entry = 0; entry < 9; entry++) {
        total -= u[entry / 3] * sum->second[entry / 3][entry % 3] * v[entry % 3];
    }
    return total / sum->volume;
}

/* The public values have steps of 2^-16, in metres and in the parts of a quaternion. */
static void check_inertia(const rtk_inertia *inertia, const integrals *sum, double size,
                          int number) {
    const double radii[] = {inertia->radii.x / 65536.0, inertia->radii.y / 65536.0,
                            inertia->radii.z / 65536.0};
    double error = 4 * (size + size * size) / 65536;
    for (int entry = 0; entry < 9; entry++) {
        int a = entry / 3;
        int b = entry % 3;
        double wanted = inertia_between(sum, axis_of(inertia->axes, a), axis_of(inertia->axes, b));
        expect_near(a == b ? radii[a] * radii[a] : 0, wanted, error, number);
    }
}

START_TEST(mass_and_inertia_agree_with_quadrature) {
    dice d = {4};
    rtk_world_def world_def = rtk_world_defaults();
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&world_def, &world));
    for (int number = 0; number < trial_count(100); number++) {
        rtk_vec3 points[RTK_MAX_HULL_VERTICES];
        uint32_t count = 0;
        double baked_size = roll_size(&d, 0.1, 100);
        rtk_baked *hull = roll_hull(&d, baked_size, points, &count);
        double size = roll_size(&d, 0.2, 10);
        point scale = {roll(&d, 0.5, 1), roll(&d, 0.5, 1), 1};
        solid s = hull_solid(hull, point_add(ORIGIN, scale, size / baked_size));
        rtk_shape_def shape = rtk_baked_shape(hull, s.scale);
        shape.pose.rotation = (rtk_quat){(fix16_t)roll(&d, -3e4, 3e4), 20000, -10000, 30000};
        rtk_quat q = shape.pose.rotation;
        s.axes = mat3_from_quat(rtk_unit_rotation(q.x, q.y, q.z, q.w));
        rtk_body_def body = rtk_body_defaults();
        body.properties.mass = 0;
        rtk_id id = 0;
        rtk_wide mass = 0;
        expect(rtk_body_create(world, &body, &shape, 1, &id) == RTK_OK &&
                   rtk_body_get_properties(world, id, &body.properties) == RTK_OK &&
                   rtk_body_get_mass(world, id, &mass) == RTK_OK,
               "trial %d", number);

        polytope p = polytope_of(&s, s.center);
        integrals sum = integrate(&p, hull);
        expect_near(rtk_wide_to_double(mass), 1000 * sum.volume, 1e-3 * sum.volume + 1e-4, number);
        expect_near(point_length(sum.mean) / sum.volume, 0, size / baked_size / 65536, number);
        rtk_fine3 off = fine3_sub(fine3_from_fix16(body.properties.inertia.center),
                                  fine3_to_world(&s.axes, rtk_solid_middle(&s)));
        expect_near(point_length(point_from_fine(off)), 0, 2e-5, number);
        check_inertia(&body.properties.inertia, &sum, size, number);
        rtk_baked_release(hull);
    }
    rtk_world_destroy(world);
}
END_TEST

/* A square rod of half width w has a radius of gyration of w * sqrt(2 / 3) about its length. */
START_TEST(a_rod_keeps_its_inertia_however_it_was_modelled) {
    mat3 axes = turned(make_sphere(1, ORIGIN), (point){0.4, 0.7, -0.5}).axes;
    rtk_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        point corner = {i & 1 ? 0.05 : -0.05, i & 2 ? 0.05 : -0.05, i & 4 ? 2 : -2};
        points[i] = fine3_to_fix16(fine3_to_world(&axes, point_to_fine(corner)));
    }
    rtk_baked *hull = bake_points(points, 8);
    rtk_shape_def shape = rtk_baked_shape(hull, (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    rtk_world_def world_def = rtk_world_defaults();
    rtk_body_def body = rtk_body_defaults();
    rtk_world *world = NULL;
    rtk_id id = 0;
    assert_ok(rtk_world_create(&world_def, &world));
    assert_ok(rtk_body_create(world, &body, &shape, 1, &id));
    assert_ok(rtk_body_get_properties(world, id, &body.properties));
    rtk_vec3 radii = body.properties.inertia.radii;
    ck_assert_double_eq_tol(min32(min32(radii.x, radii.y), radii.z) / 65536.0, 0.05 * sqrt(2.0 / 3),
                            1e-4);
    rtk_world_destroy(world);
    rtk_baked_release(hull);
}
END_TEST

static void assert_refused(rtk_hull_def def, rtk_status status, const char *cause) {
    rtk_baked *hull = NULL;
    rtk_error error;
    ck_assert_int_eq(rtk_bake_hull(&def, NULL, &hull, NULL, &error), status);
    ck_assert_int_eq(error.status, status);
    ck_assert_msg(strstr(error.message, cause) != NULL, "%s", error.message);
    ck_assert_ptr_null(hull);
}

static const rtk_vec3 TETRAHEDRON[] = {
    {0, 0, 0}, {RTK_ONE, 0, 0}, {0, RTK_ONE, 0}, {0, 0, RTK_ONE}};

START_TEST(flat_clouds_are_refused) {
    const rtk_vec3 clouds[][4] = {
        {{5, 5, 5}, {5, 5, 5}, {5, 5, 5}, {5, 5, 5}},
        {{0, 0, 0}, {9999, 9999, 9999}, {-70000, -70000, -70000}, {3, 3, 3}},
        {{RTK_ONE, 0, 0}, {0, RTK_ONE, 0}, {0, 0, RTK_ONE}, {RTK_ONE, RTK_ONE, -RTK_ONE}},
        {{0, 0, 0}, {RTK_ONE, 0, 0}, {0, RTK_MILLI(3), 0}, {0, 0, RTK_ONE}},
    };
    assert_refused(def_of(clouds[_i], 4), RTK_BAD_GEOMETRY, "flat");
    assert_refused(def_of(TETRAHEDRON, (uint32_t)_i), RTK_BAD_GEOMETRY, "at least 4");
}
END_TEST

START_TEST(huge_clouds_and_bad_calls_are_refused) {
    const fix16_t far = RTK_INT(30000);
    const rtk_vec3 widest[] = {{INT32_MIN, 0, 0}, {INT32_MAX, 0, 0}, {0, far, 0}, {0, 0, far}};
    const rtk_vec3 lopsided[] = {{0, 0, 0}, {far, 0, 0}, {0, far, 0}, {0, 0, far}};
    assert_refused(def_of(widest, 4), RTK_BAD_SIZE, "too large");
    assert_refused(def_of(lopsided, 4), RTK_BAD_SIZE, "too large");
    assert_refused(def_of(TETRAHEDRON, RTK_MAX_HULL_POINTS + 1), RTK_LIMIT_REACHED, "at most");
    assert_refused(def_of(NULL, 4), RTK_BAD_ARGUMENT, "");
    rtk_hull_def def = def_of(TETRAHEDRON, 4);
    ck_assert_int_eq(rtk_bake_hull(&def, NULL, NULL, NULL, NULL), RTK_BAD_ARGUMENT);
    def.max_vertices = RTK_MAX_HULL_VERTICES + 1;
    assert_refused(def, RTK_BAD_ARGUMENT, "4 to 64");
    def = def_of(TETRAHEDRON, 4);
    def.reserved[1] = 1;
    assert_refused(def, RTK_BAD_ARGUMENT, "");
}
END_TEST

START_TEST(the_largest_cube_is_exact_at_the_edge_of_the_grid) {
    const fix16_t ends[] = {INT32_MAX - 2 * LARGEST_SIZE, INT32_MAX};
    rtk_vec3 points[9] = {[8] = {INT32_MAX, INT32_MAX - 1, INT32_MAX - 1}};
    for (int i = 0; i < 8; i++) {
        points[i] = (rtk_vec3){ends[i & 1], ends[i >> 1 & 1], ends[i >> 2]};
    }
    rtk_baked *hull = bake_points(points, 9);
    ck_assert_uint_eq(rtk_hull_vertices(hull, NULL, 0), 8);
    ck_assert_uint_eq(hull_of(hull)->surface.facet_count, 6);
    ck_assert_int_eq(hull->center.y, INT32_MAX - LARGEST_SIZE);
    rtk_baked_release(hull);
}
END_TEST

START_TEST(running_out_of_memory_leaves_nothing) {
    rtk_hull_def def = def_of(TETRAHEDRON, 4);
    rtk_status status = RTK_NO_MEMORY;
    for (uint64_t call = 1; status != RTK_OK; call++) {
        meter memory = {.fail_at = call};
        rtk_allocator allocator = metered_allocator(&memory);
        rtk_baked *hull = NULL;
        status = rtk_bake_hull(&def, &allocator, &hull, NULL, NULL);
        ck_assert_int_eq(status, memory.failures > 0 ? RTK_NO_MEMORY : RTK_OK);
        rtk_baked_release(hull);
        ck_assert_uint_eq(memory.bytes, 0);
    }
}
END_TEST

static int in_order(const void *a, const void *b) {
    return comes_first(*(const rtk_vec3 *)b, *(const rtk_vec3 *)a) -
           comes_first(*(const rtk_vec3 *)a, *(const rtk_vec3 *)b);
}

/* Points of a small lattice are often in line, in one plane or inside. */
START_TEST(content_is_read_only_if_every_vertex_is_a_corner) {
    const rtk_allocator standard = {0};
    dice d = {5};
    int accepted = 0;
    int trials = trial_count(1000);
    for (int number = 0; number < trials; number++) {
        rtk_vec3 points[8];
        uint32_t count = (uint32_t)roll(&d, 4, 9);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = rtk_vec3_from_doubles(floor(roll(&d, 0, 3)), floor(roll(&d, 0, 3)),
                                              floor(roll(&d, 0, 3)));
        }
        qsort(points, count, sizeof *points, in_order);
        uint8_t bytes[1 + sizeof points];
        byte_writer out = writer_of(bytes, sizeof bytes);
        write_u8(&out, (uint8_t)count);
        for (uint32_t i = 0; i < count; i++) {
            write_u32(&out, (uint32_t)points[i].x);
            write_u32(&out, (uint32_t)points[i].y);
            write_u32(&out, (uint32_t)points[i].z);
        }
        rtk_hull_def def = def_of(points, count);
        rtk_baked *hull = NULL;
        rtk_bake_hull(&def, NULL, &hull, NULL, NULL);
        bool all_corners = rtk_hull_vertices(hull, NULL, 0) == count;
        rtk_baked_release(hull);

        byte_reader in = reader_of(bytes, out.size);
        rtk_status status = rtk_baked_hull_type.read(&in, &standard, &hull, NULL);
        expect(status == (all_corners ? RTK_OK : RTK_DAMAGED_DATA), "trial %d", number);
        if (status == RTK_OK) {
            check_surface(&hull_of(hull)->surface, number);
            rtk_baked_hull_type.destroy(hull, &standard);
            accepted++;
        }
    }
    expect_within(accepted, 0.1 * trials, 0.9 * trials, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, order_repeats_and_saving_change_nothing);
    tcase_add_test(tests, surfaces_are_closed_and_the_support_map_misses_no_vertex);
    tcase_add_test(tests, a_triangle_numbers_its_corners_as_the_list_of_vertices_does);
    tcase_add_test(tests, rounding_makes_no_corners);
    tcase_add_test(tests, mass_and_inertia_agree_with_quadrature);
    tcase_add_test(tests, a_rod_keeps_its_inertia_however_it_was_modelled);
    tcase_add_loop_test(tests, flat_clouds_are_refused, 0, 4);
    tcase_add_test(tests, huge_clouds_and_bad_calls_are_refused);
    tcase_add_test(tests, the_largest_cube_is_exact_at_the_edge_of_the_grid);
    tcase_add_test(tests, running_out_of_memory_leaves_nothing);
    tcase_add_test(tests, content_is_read_only_if_every_vertex_is_a_corner);
}
