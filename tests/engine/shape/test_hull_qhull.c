/* The hull builder beside Qhull, on seeded clouds. */
#include <math.h>

#include <libqhull_r/qhull_ra.h>

#include "tests/engine/collide/polytope.h"
#include "tests/support/suite.h"

enum {
    MOST_POINTS = 2000
};

/* Qhull is given the same points, in steps of the grid, which doubles hold exactly. */
static void run_qhull(qhT *qh, const rtk_vec3 *points, uint32_t count, coordT (*room)[3]) {
    char options[] = "qhull Pp";
    for (uint32_t i = 0; i < count; i++) {
        room[i][0] = points[i].x;
        room[i][1] = points[i].y;
        room[i][2] = points[i].z;
    }
    qh_zero(qh, stderr);
    expect(qh_new_qhull(qh, 3, (int)count, room[0], False, options, NULL, stderr) == 0, "Qhull");
    qh_getarea(qh, qh->facet_list);
}

static void end_qhull(qhT *qh) {
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks, &bytes);
}

static point point_of(rtk_vec3 v) {
    return (point){v.x, v.y, v.z};
}

/* In steps. */
typedef struct survey {
    double volume;
    double shortfall; /* of the furthest point from any triangle's plane */
} survey;

static survey survey_of(const rtk_baked *hull, const rtk_vec3 *points, uint32_t count) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t corners[RTK_MAX_HULL_TRIANGLES][3];
    rtk_hull_vertices(hull, vertices, RTK_MAX_HULL_VERTICES);
    uint32_t triangles = rtk_hull_triangles(hull, corners[0], RTK_MAX_HULL_TRIANGLES);
    survey found = {0, 0};
    for (uint32_t i = 0; i < triangles; i++) {
        point a = point_of(vertices[corners[i][0]]);
        point area = point_cross(point_add(point_of(vertices[corners[i][1]]), a, -1),
                                 point_add(point_of(vertices[corners[i][2]]), a, -1));
        found.volume += point_dot(point_add(a, point_of(vertices[0]), -1), area) / 6;
        double most = 0;
        for (uint32_t k = 0; k < count; k++) {
            most = fmax(most, point_dot(point_add(point_of(points[k]), a, -1), area));
        }
        found.shortfall = fmax(found.shortfall, most / point_length(area));
    }
    return found;
}

static bool is_vertex_of(const qhT *qh, rtk_vec3 v) {
    for (const vertexT *at = qh->vertex_list; at->next != NULL; at = at->next) {
        if (at->point[0] == v.x && at->point[1] == v.y && at->point[2] == v.z) {
            return true;
        }
    }
    return false;
}

static uint32_t count_shared_vertices(const rtk_baked *hull, const qhT *qh) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t count = rtk_hull_vertices(hull, vertices, RTK_MAX_HULL_VERTICES);
    uint32_t shared = 0;
    for (uint32_t i = 0; i < count; i++) {
        shared += is_vertex_of(qh, vertices[i]);
    }
    return shared;
}

/* What the builder takes for rounding: two steps, and a 2^24th of the width. */
static double rounding_of(double size) {
    return 2.1 + 5 * size * 65536 / (1 << 24);
}

/* The hulls are the same, unless a point stands out by no more than rounding. */
START_TEST(hulls_have_the_vertices_and_volume_of_qhull) {
    static rtk_vec3 points[MOST_POINTS];
    static coordT room[MOST_POINTS][3];
    dice d = {(uint64_t)_i};
    int same = 0;
    int trials = trial_count(100);
    for (int number = 0; number < trials; number++) {
        bool sparse = _i == CLOUD_GRAVEL || _i == CLOUD_LATTICE;
        uint32_t count = 2 * (uint32_t)roll(&d, 4, sparse ? 75 : 33);
        double size = roll_size(&d, 0.1, 10000);
        roll_cloud(&d, (cloud_style)_i, size, points, count);
        rtk_baked *hull = bake_points(points, count);
        qhT qh;
        run_qhull(&qh, points, count, room);

        survey ours = survey_of(hull, points, count);
        expect_within(ours.shortfall, 0, rounding_of(size), number);
        expect_near(ours.volume, qh.totvol, 1e-9 * qh.totvol + ours.shortfall * qh.totarea, number);
        uint32_t vertices = rtk_hull_vertices(hull, NULL, 0);
        if (ours.shortfall < 1e-3) {
            expect(count_shared_vertices(hull, &qh) == vertices && (int)vertices == qh.num_vertices,
                   "trial %d: %u vertices, and Qhull has %d", number, vertices, qh.num_vertices);
            same++;
        }
        end_qhull(&qh);
        rtk_baked_release(hull);
    }
    ck_assert_int_gt(same, 9 * trials / 10);
}
END_TEST

/* The best polyhedron of 64 vertices in a ball has 91% of its volume, by Fejes Toth's bound. A
 * greedy choice may lose twice as much. */
START_TEST(a_reduced_hull_keeps_vertices_of_the_whole_and_says_what_it_lost) {
    static rtk_vec3 points[MOST_POINTS];
    static coordT room[MOST_POINTS][3];
    dice d = {10};
    for (int number = 0; number < trial_count(4); number++) {
        double size = roll_size(&d, 1, 10000);
        roll_cloud(&d, CLOUD_BALL, size, points, MOST_POINTS);
        rtk_hull_def def = rtk_hull_defaults();
        def.points = points;
        def.point_count = MOST_POINTS;
        rtk_baked *hull = NULL;
        rtk_hull_report report;
        assert_ok(rtk_bake_hull(&def, NULL, &hull, &report, NULL));
        qhT qh;
        run_qhull(&qh, points, MOST_POINTS, room);

        survey ours = survey_of(hull, points, MOST_POINTS);
        ck_assert_uint_eq(report.vertex_count, RTK_MAX_HULL_VERTICES);
        ck_assert_uint_eq(count_shared_vertices(hull, &qh), RTK_MAX_HULL_VERTICES);
        expect_near(report.shortfall, ours.shortfall, rounding_of(size), number);
        expect_within(ours.volume / qh.totvol, 0.82, 1, number);
        end_qhull(&qh);
        rtk_baked_release(hull);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, hulls_have_the_vertices_and_volume_of_qhull, 0, CLOUD_STYLES);
    tcase_add_test(tests, a_reduced_hull_keeps_vertices_of_the_whole_and_says_what_it_lost);
}
