/* Rays and walks over meshes and height fields, against a search of every triangle in doubles. */
#include <math.h>
#include <stdlib.h>

#include "engine/collide/cast.h"
#include "engine/shape/fence.h"
#include "tests/engine/shape/models.h"

static const point ORIGIN = {0, 0, 0};
static const double STEP = 1.0 / RTK_ONE;

enum {
    LITTER,
    GLOBE,
    FIELD,
    SUBJECTS,
    MOST_PARTS = 700,
};

typedef struct placed_triangle {
    bool exists;
    point corners[3];
} placed_triangle;

/* Geometry at a random size, scale and pose. */
typedef struct subject {
    rtk_baked *baked;
    solid whole;
    double size;
    double error; /* from rounded corners, the ray's radius, and directions of 27 bits */
    uint32_t count;
    placed_triangle triangles[MOST_PARTS]; /* in the world */
} subject;

static rtk_baked *roll_geometry(dice *d, int kind, double size) {
    model m = {0};
    if (kind == FIELD) {
        uint32_t columns = (uint32_t)roll(d, 2, 22);
        return roll_field(d, columns, (uint32_t)roll(d, 2, 17), size / 20);
    }
    if (kind == LITTER) {
        add_litter(&m, d, (int)roll_size(d, 1, MOST_PARTS), size);
    } else {
        add_globe(&m, 12, size / 2, 0.1);
    }
    return bake_model(&m, NULL);
}

static point place_vertex(const solid *whole, rtk_vec3 vertex) {
    point scale = point_of(whole->scale);
    point v = point_of(vertex);
    v = point_add((point){v.x * scale.x, v.y * scale.y, v.z * scale.z},
                  point_from_fine(rtk_solid_middle(whole)), -1);
    point placed = point_add(point_from_fine(whole->center), point_from_unit(whole->axes.x), v.x);
    placed = point_add(placed, point_from_unit(whole->axes.y), v.y);
    return point_add(placed, point_from_unit(whole->axes.z), v.z);
}

static void place_triangles(subject *s) {
    s->count = rtk_baked_triangle_count(s->baked);
    for (uint32_t part = 0; part < s->count; part++) {
        rtk_triangle triangle = {0};
        s->triangles[part].exists = rtk_baked_get_triangle(s->baked, part, &triangle) == RTK_OK;
        for (int i = 0; i < 3; i++) {
            s->triangles[part].corners[i] = place_vertex(&s->whole, triangle.corners[i]);
        }
    }
}

static void roll_subject(dice *d, int kind, int number, subject *s) {
    s->size = roll_size(d, 1, 4000);
    s->baked = roll_geometry(d, kind, s->size);
    point scale = {1, 1, 1};
    if (number % 2 == 1) {
        scale.x = roll_size(d, 0.3, 2.5);
        scale.y = roll_size(d, 0.3, 2.5);
        scale.z = roll_size(d, 0.3, 2.5);
    }
    s->whole = solid_from(s->baked, scale);
    if (number % 4 >= 2) {
        s->whole = turned(s->whole, roll_direction(d));
        s->whole.center = point_to_fine(point_add(ORIGIN, roll_direction(d), 5000));
    }
    s->error = 5 * STEP + s->size * 1e-6;
    place_triangles(s);
}

static point side_of(const placed_triangle *t, int edge) {
    return point_add(t->corners[(edge + 1) % 3], t->corners[edge], -1);
}

static point normalized(point p) {
    return point_add(ORIGIN, p, 1 / point_length(p));
}

static point normal_of(const placed_triangle *t) {
    return normalized(point_cross(side_of(t, 0), side_of(t, 1)));
}

static double width_of(const placed_triangle *t) {
    double longest = fmax(fmax(point_length(side_of(t, 0)), point_length(side_of(t, 1))),
                          point_length(side_of(t, 2)));
    return point_length(point_cross(side_of(t, 0), side_of(t, 1))) / longest;
}

static point roll_point_on(dice *d, const subject *s) {
    const placed_triangle *t = &s->triangles[(uint32_t)roll(d, 0, s->count)];
    double along = roll(d, 0, 1);
    return point_add(point_add(t->corners[0], side_of(t, 0), along), side_of(t, 1),
                     roll(d, 0, along));
}

/* One in four runs along an axis. */
static point roll_heading(dice *d) {
    static const point axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                 {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    size_t choice = (size_t)roll(d, 0, 24);
    return choice < COUNT_OF(axes) ? axes[choice] : roll_direction(d);
}

/* Rays */

/* How far a point is outside the prism over a triangle. */
static double outside_of(const placed_triangle *t, point p) {
    double outside = -INFINITY;
    for (int i = 0; i < 3; i++) {
        point outward = normalized(point_cross(side_of(t, i), normal_of(t)));
        outside = fmax(outside, point_dot(point_add(p, t->corners[i], -1), outward));
    }
    return outside;
}

/* The latest that a ray can hit, going by the triangles that it plainly goes through. */
static double latest_hit(const subject *s, point origin, point heading) {
    double latest = INFINITY;
    for (const placed_triangle *t = s->triangles; t < s->triangles + s->count; t++) {
        double descent = t->exists ? -point_dot(heading, normal_of(t)) : 0;
        if (descent > 0) {
            double doubt = s->error / descent;
            double distance =
                point_dot(point_add(origin, t->corners[0], -1), normal_of(t)) / descent;
            if (distance > doubt && distance + doubt < latest &&
                outside_of(t, point_add(origin, heading, distance)) < -doubt) {
                latest = distance + doubt;
            }
        }
    }
    return latest;
}

static void check_hit(const subject *s, point heading, const cast_hit *hit, int number) {
    const placed_triangle *t = &s->triangles[hit->part];
    point at = point_from_fine(hit->point);
    double error = s->error + (hit->distance == 0 ? 0.00025 : 0); /* it may start that far beyond */
    double tilt = 2 * s->error / width_of(t);
    expect(t->exists && !hit->started_inside, "trial %d", number);
    expect_near(point_dot(point_add(at, t->corners[0], -1), normal_of(t)), 0, error, number);
    expect_within(outside_of(t, at), -INFINITY, error, number);
    expect_near(point_length(point_add(point_from_unit(hit->normal), normal_of(t), -1)), 0, tilt,
                number);
    expect_within(point_dot(heading, normal_of(t)), -2, tilt, number);
}

START_TEST(rays_hit_the_first_triangle_that_faces_them) {
    static subject s;
    dice d = {(uint64_t)_i};
    int hits = 0;
    const int subjects = trial_count(12);
    for (int number = 0; number < subjects; number++) {
        roll_subject(&d, _i, number, &s);
        for (int i = 0; i < 60; i++) {
            point heading = roll_heading(&d);
            point origin = roll_point_on(&d, &s);
            origin = point_add(origin, heading, -roll_size(&d, 0.001, 2) * s.size);
            double length = roll_size(&d, 0.1, 4) * s.size;
            cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, heading, length)));
            double latest = latest_hit(&s, origin, heading);
            cast_hit hit;
            if (rtk_cast_ray(&s.whole, point_to_fine(origin), path, &hit)) {
                expect_within(metres(hit.distance), 0, fmin(latest, length + s.error), number);
                check_hit(&s, heading, &hit, number);
                hits++;
            } else {
                expect_within(length, 0, latest, number);
            }
        }
        rtk_baked_release(s.baked);
    }
    ck_assert_int_gt(hits / subjects, 10);
}

/* A vertex, or a point of an edge as nearly as a fix16_t can give it. */
static point roll_point_of_edge(dice *d, const rtk_baked *mesh) {
    rtk_triangle t;
    rtk_baked_get_triangle(mesh, (uint32_t)roll(d, 0, rtk_baked_triangle_count(mesh)), &t);
    int corner = (int)roll(d, 0, 3);
    point start = point_of(t.corners[corner]);
    point side = point_add(point_of(t.corners[(corner + 1) % 3]), start, -1);
    return point_add(start, side, fmax(roll(d, -1, 1), 0));
}

/* From inside a rough room, which no ray can leave, and from outside a convex globe. A ray at the
 * outline of that only just touches it. RETICK_LONG_TESTS casts over a million. */
START_TEST(rays_at_edges_and_vertices_all_hit) {
    static const double radii[] = {0.2, 3, 100, 5000};
    const bool from_inside = _i % 2 == 0;
    const double radius = radii[_i / 2];
    const int count = long_tests() ? 150000 : 8000;
    dice d = {(uint64_t)_i};
    model m = {0};
    add_globe(&m, 20, from_inside ? -radius : radius, from_inside ? 0.05 : 0);
    rtk_baked *mesh = bake_model(&m, NULL);
    rtk_shape_def shape = rtk_baked_shape(mesh, vertex_at((point){1, 1, 1}));
    rtk_world *world = world_with(&shape, rtk_pose_identity());
    for (int number = 0; number < count; number++) {
        rtk_vec3 target = vertex_at(roll_point_of_edge(&d, mesh));
        double away = from_inside ? roll(&d, 0, 0.9) : roll(&d, 1.1, 3);
        rtk_vec3 origin = vertex_at(point_add(ORIGIN, roll_direction(&d), away * radius));
        rtk_ray ray = {origin, rtk_vec3_sub(target, origin), RTK_INT(30000)};
        rtk_cast_hit hit;
        rtk_status status = rtk_world_cast_ray(world, ray, NULL, &hit);
        expect(status == RTK_OK && hit.shape.body == 1, "ray %d missed", number);
    }
    rtk_world_destroy(world);
    rtk_baked_release(mesh);
}

/* A long edge meets two short ones, whose shared vertex has been rounded off it. */
START_TEST(no_ray_slips_through_a_t_junction) {
    dice d = {7};
    for (int number = 0; number < 300; number++) {
        point up = roll_direction(&d);
        point along = normalized(point_cross(up, roll_direction(&d)));
        point across = point_cross(up, along);
        point start = point_add(ORIGIN, along, -1);
        point junction = point_add(ORIGIN, along, roll(&d, -0.8, 0.8));
        point behind = point_add(ORIGIN, across, -1);
        model m = {0};
        add_triangle(&m, start, along, across);
        add_triangle(&m, junction, start, behind);
        add_triangle(&m, along, junction, behind);
        rtk_baked *mesh = bake_model(&m, NULL);
        solid whole = solid_from(mesh, (point){1, 1, 1});
        for (int i = 0; i < 20; i++) {
            point origin = point_add(point_add(junction, up, 1), across, roll(&d, -STEP, STEP));
            cast_path down = cast_path_of(point_to_fine(point_add(ORIGIN, up, -2)));
            cast_hit hit;
            expect(rtk_cast_ray(&whole, point_to_fine(origin), down, &hit), "trial %d", number);
        }
        rtk_baked_release(mesh);
    }
}

/* Walks */

typedef struct moving_box {
    point center;
    point half;
    point travel;
} moving_box;

static double gap_along(const placed_triangle *t, const moving_box *box, point axis) {
    if (point_length(axis) < 1e-9) {
        return -INFINITY;
    }
    axis = normalized(axis);
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < 3; i++) {
        double there = point_dot(point_add(t->corners[i], box->center, -1), axis);
        low = fmin(low, there);
        high = fmax(high, there);
    }
    double reach = point_dot(box->half, (point){fabs(axis.x), fabs(axis.y), fabs(axis.z)});
    double moved_by = point_dot(box->travel, axis);
    return fmax(low - fmax(moved_by, 0), fmin(moved_by, 0) - high) - reach;
}

/* By separating axes. */
static bool plainly_meets(const placed_triangle *t, const moving_box *box, double error) {
    const point edges[] = {{1, 0, 0},     {0, 1, 0},     {0, 0, 1},    box->travel,
                           side_of(t, 0), side_of(t, 1), side_of(t, 2)};
    for (size_t i = 1; i < COUNT_OF(edges); i++) {
        for (size_t k = 0; k < i; k++) {
            if (gap_along(t, box, point_cross(edges[i], edges[k])) > -error) {
                return false;
            }
        }
    }
    return true;
}

static void check_part(const subject *s, const part_cursor *at, int number) {
    const placed_triangle *t = &s->triangles[at->number];
    expect(t->exists, "trial %d", number);
    for (int i = 0; i < 3; i++) {
        rtk_fine3 arm =
            fine3_to_world(&at->part->axes, fine3_from_fix16(at->part->triangle.corners[i]));
        point corner = point_from_fine(fine3_add(at->part->center, arm));
        expect_near(point_length(point_add(corner, t->corners[i], -1)), 0, s->error, number);
    }
}

/* Returns how many parts the walk visited. */
static int check_walk(const subject *s, const moving_box *box, bool along, int number) {
    cast_path path = cast_path_of(point_to_fine(box->travel));
    part_sweep sweep = {bounds_around(point_to_fine(box->center), point_to_fine(box->half)),
                        path.direction, path.length};
    bounds end = bounds_around(point_to_fine(point_add(box->center, box->travel, 1)),
                               point_to_fine(box->half));
    bounds all = bounds_union(&sweep.start, &end);
    bool visited[MOST_PARTS] = {false};
    int count = 0;
    int64_t last = -1;
    FOR_EACH_PART_ALONG (at, &s->whole, &all, along ? &sweep : NULL) {
        expect_within(at.number, last + 1, s->count - 1, number);
        check_part(s, &at, number);
        visited[at.number] = true;
        last = at.number;
        count++;
    }
    for (uint32_t part = 0; part < s->count; part++) {
        const placed_triangle *t = &s->triangles[part];
        expect(visited[part] || !t->exists || !plainly_meets(t, box, s->error) ||
                   width_of(t) < 0.0003,
               "trial %d: part %u was passed over", number, part);
    }
    return count;
}

static moving_box roll_box(dice *d, const subject *s, double travel) {
    moving_box box = {.travel = point_add(ORIGIN, roll_heading(d), travel)};
    box.half.x = roll_size(d, 0.001, 0.05) * s->size;
    box.half.y = roll_size(d, 0.001, 0.05) * s->size;
    box.half.z = roll_size(d, 0.001, 0.05) * s->size;
    box.center = roll_point_on(d, s);
    box.center = point_add(box.center, roll_direction(d), box.half.x);
    box.center = point_add(box.center, box.travel, -roll(d, 0, 1));
    return box;
}

START_TEST(walks_visit_all_that_a_box_meets_in_order) {
    static subject s;
    dice d = {(uint64_t)_i};
    int64_t visited = 0;
    int64_t all = 0;
    int64_t along_sweeps = 0;
    int64_t around_sweeps = 0;
    for (int number = 0; number < trial_count(12); number++) {
        roll_subject(&d, _i, number, &s);
        for (int i = 0; i < 10; i++) {
            moving_box still = roll_box(&d, &s, 0);
            visited += check_walk(&s, &still, false, number);
            all += s.count;
            moving_box moving = roll_box(&d, &s, 2 * s.size);
            along_sweeps += check_walk(&s, &moving, true, number);
            around_sweeps += check_walk(&s, &moving, false, number);
        }
        rtk_baked_release(s.baked);
    }
    /* A box is at most a tenth as wide as its subject. */
    ck_assert_int_lt(visited, all / 10);
    ck_assert_int_lt(along_sweeps, around_sweeps / 2);
}

/* How far a triangle is in front of the plane that it is furthest in front of. */
static double outside_planes(const placed_triangle *t, point center, const point *normals,
                             double offset) {
    double outside = -INFINITY;
    for (int k = 0; k < FENCE_PLANES; k++) {
        double lowest = INFINITY;
        for (int i = 0; i < 3; i++) {
            lowest = fmin(lowest, point_dot(point_add(t->corners[i], center, -1), normals[k]));
        }
        outside = fmax(outside, lowest - offset);
    }
    return outside;
}

static bool is_within(const placed_triangle *t, point center, double reach) {
    return point_length(point_add(t->corners[0], center, -1)) < reach &&
           point_length(point_add(t->corners[1], center, -1)) < reach &&
           point_length(point_add(t->corners[2], center, -1)) < reach;
}

/* Its heights are good to eight steps of a 2^12th of its reach. */
START_TEST(a_fence_keeps_out_what_is_in_front_of_a_plane_and_no_more) {
    static subject s;
    dice d = {(uint64_t)_i};
    for (int number = 0; number < 4 * trial_count(12); number++) {
        roll_subject(&d, _i, number, &s);
        const point center = roll_point_on(&d, &s);
        const double reach = roll_size(&d, 0.5, 2) * s.size;
        const double offset = roll(&d, 0, 0.2) * reach;
        fence around = open_fence(&s.whole, point_to_fine(center), rtk_fine_from_double(reach));
        point normals[FENCE_PLANES];
        for (uint32_t k = 0; k < FENCE_PLANES; k++) {
            normals[k] = roll_direction(&d);
            vec3 normal = cast_path_of(point_to_fine(normals[k])).direction;
            set_fence_plane(&around, k, mat3_to_local(&s.whole.axes, normal),
                            rtk_fine_from_double(offset));
        }
        const bounds all = solid_bounds(&s.whole);
        bool visited[MOST_PARTS] = {false};
        FOR_EACH_PART (at, &s.whole, &all) {
            const placed_triangle *t = &s.triangles[at.number];
            expect(at.fence == NULL || !is_within(t, center, reach) ||
                       outside_planes(t, center, normals, offset) < reach / 512 + s.error,
                   "trial %d: part %u was let in", number, at.number);
            visited[at.number] = true;
            at.fence = &around;
        }
        for (uint32_t part = 0; part < s.count; part++) {
            const placed_triangle *t = &s.triangles[part];
            expect(visited[part] || !t->exists || width_of(t) < 0.0003 ||
                       outside_planes(t, center, normals, offset) > 0,
                   "trial %d: part %u was kept out", number, part);
        }
        rtk_baked_release(s.baked);
    }
}

/* The ends of the valid range */

/* A square from the origin, that rises along x. */
static rtk_baked *make_ramp(bool as_field, double side, double rise) {
    if (!as_field) {
        model m = {0};
        add_quad(&m, ORIGIN, (point){0, 0, side}, (point){side, rise, side},
                 (point){side, rise, 0});
        return bake_model(&m, NULL);
    }
    const fix16_t heights[] = {0, rtk_fix16_from_double(rise), 0, rtk_fix16_from_double(rise)};
    rtk_height_field_def def = rtk_height_field_defaults();
    def.heights = heights;
    def.columns = def.rows = 2;
    def.spacing_x = def.spacing_z = rtk_fix16_from_double(side);
    rtk_baked *field = NULL;
    assert_ok(rtk_bake_height_field(&def, NULL, &field, NULL));
    return field;
}

START_TEST(the_largest_and_smallest_sizes_and_scales_are_found) {
    static const struct {
        double side, rise;
        point scale;
    } ramps[] = {
        {16000, 16000, {2, 2, 2}},       {16000, -16000, {0x1p-16, 0x1p-16, 0x1p-16}},
        {16000, 0, {0x1p-16, 32767, 2}}, {0x1p-7, 0x1p-16, {32767, 32767, 1}},
        {0x1p-7, 0x1p-7, {2, 2, 2}},
    };
    static subject s;
    dice d = {(uint64_t)_i};
    s.baked = make_ramp(_i % 2 == 1, ramps[_i / 2].side, ramps[_i / 2].rise);
    s.whole = solid_from(s.baked, ramps[_i / 2].scale);
    s.error = 0.002; /* 2^-24 of the world */
    place_triangles(&s);
    for (int number = 0; number < 200; number++) {
        const double away = roll_size(&d, 0.01, 20000);
        point target = roll_point_on(&d, &s);
        point up = normalized(point_add(normal_of(&s.triangles[0]), roll_direction(&d), 0.5));
        point origin = point_add(target, up, away);
        cast_path path = cast_path_of(point_to_fine(point_add(ORIGIN, up, -2 * away)));
        cast_hit hit;
        if (outside_of(&s.triangles[0], target) < -s.error ||
            outside_of(&s.triangles[1], target) < -s.error) {
            expect(rtk_cast_ray(&s.whole, point_to_fine(origin), path, &hit), "trial %d", number);
            expect_near(metres(hit.distance), away, s.error, number);
        }
        moving_box box = {origin, {0.01, 0.01, 0.01}, point_add(ORIGIN, up, -2 * away)};
        expect(check_walk(&s, &box, true, number) > 0, "trial %d", number);
    }
    rtk_baked_release(s.baked);
}

/* As long as a height field can be. RETICK_LONG_TESTS makes it as wide too. */
START_TEST(each_cell_of_the_longest_height_field_is_found) {
    const uint32_t columns = RTK_MAX_HEIGHT_FIELD_SIDE;
    const uint32_t rows = long_tests() ? columns : 3;
    dice d = {8};
    rtk_baked *field = roll_field(&d, columns, rows, 4);
    solid whole = solid_from(field, (point){1, 1, 1});
    const cast_path down = {{0, -UNIT_ONE, 0}, fine_from_fix16(RTK_INT(6000))};
    for (uint32_t column = 0; column < columns - 1; column++) {
        uint32_t row = column % (rows - 1);
        uint32_t part = 2 * (row * (columns - 1) + column);
        rtk_triangle triangle;
        bool exists = rtk_baked_get_triangle(field, part, &triangle) == RTK_OK;
        cast_hit hit;
        point origin = {4.0 * column + 1, 5000, 3.0 * row + 2};
        expect(rtk_cast_ray(&whole, point_to_fine(origin), down, &hit) ? hit.part == part : !exists,
               "column %u", column);
    }
    rtk_baked_release(field);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, rays_hit_the_first_triangle_that_faces_them, 0, SUBJECTS);
    tcase_add_loop_test(tests, rays_at_edges_and_vertices_all_hit, 0, 8);
    tcase_add_test(tests, no_ray_slips_through_a_t_junction);
    tcase_add_loop_test(tests, walks_visit_all_that_a_box_meets_in_order, 0, SUBJECTS);
    tcase_add_loop_test(tests, a_fence_keeps_out_what_is_in_front_of_a_plane_and_no_more, 0,
                        SUBJECTS);
    tcase_add_loop_test(tests, the_largest_and_smallest_sizes_and_scales_are_found, 0, 10);
    tcase_add_test(tests, each_cell_of_the_longest_height_field_is_found);
}
