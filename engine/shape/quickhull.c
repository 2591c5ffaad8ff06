/* Quickhull, after Barber, Dobkin and Huhdanpaa: add the point that lies furthest outside, remove
 * the triangles that it sees, and join it to their horizon. Stopping early gives a reduced hull.
 *
 * With so few vertices there is no need to sort the points into outside sets. Each new triangle
 * looks at them all, which takes no memory. Lengths are in steps of the Q16.16 grid. */
#include "engine/shape/quickhull.h"

#include <string.h>

#include "fixed/arith_high.h"

enum {
    /* Rounding to the grid can lift a point of a flat side this many steps out of it. */
    ROUNDING_STEPS = 2,
    /* A unit normal measures a distance to within this share of the hull's width. */
    NORMAL_ERROR_BITS = 24,
    HALF_WORD = 32,
};

triple rtk_area_vector(const triangulation *hull, const hull_triangle *t) {
    rtk_vec3 first = hull->points[t->corners[0]];
    return exact_cross(steps_between(first, hull->points[t->corners[1]]),
                       steps_between(first, hull->points[t->corners[2]]));
}

/* A number with the sign of area . arm, which may need 95 bits. If the products' high parts nearly
 * cancel, then the sum fits 64 bits, and wrapping arithmetic gives it exactly. */
static int64_t orientation(triple area, triple arm) {
    int64_t high = 0;
    uint64_t low = 0;
    for (int axis = 0; axis < 3; axis++) {
        high += mul_high(area.at[axis], shift_up(arm.at[axis], HALF_WORD - 1));
        low += (uint64_t)area.at[axis] * (uint64_t)arm.at[axis];
    }
    return within(high, -3, 0) ? (int64_t)low : high;
}

static int64_t side_of(const triangulation *hull, const hull_triangle *t, rtk_vec3 point) {
    return orientation(rtk_area_vector(hull, t), steps_between(hull->points[t->corners[0]], point));
}

uint64_t rtk_coplanar_points(const triangulation *hull, const hull_triangle *t) {
    uint64_t found = 0;
    for (uint32_t i = 0; i < hull->point_count; i++) {
        found |= (uint64_t)(side_of(hull, t, hull->points[i]) == 0) << i;
    }
    return found;
}

static void add_triangle(triangulation *hull, uint32_t a, uint32_t b, uint32_t c) {
    hull->triangles[hull->triangle_count++] =
        (hull_triangle){.corners = {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
}

/* Grows the hull to hold one of its points. An edge of a triangle that the point sees is on the
 * horizon, unless another such triangle has it the other way round. */
static void enclose(triangulation *hull, uint32_t point) {
    uint64_t seen_edges[RTK_MAX_HULL_VERTICES] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hull->triangle_count; i++) {
        hull_triangle t = hull->triangles[i];
        if (side_of(hull, &t, hull->points[point]) <= 0) {
            hull->triangles[kept++] = t;
            continue;
        }
        for (int k = 0; k < 3; k++) {
            seen_edges[t.corners[k]] |= UINT64_C(1) << t.corners[next_axis(k)];
        }
    }
    hull->triangle_count = kept;
    for (uint32_t from = 0; from < hull->point_count; from++) {
        for (uint64_t left = seen_edges[from]; left != 0; left &= left - 1) {
            uint32_t to = lowest_bit(left);
            if ((seen_edges[to] >> from & 1) == 0) {
                add_triangle(hull, from, to, point);
            }
        }
    }
}

/* The best of the points so far. Ties go by the coordinates, never by the order. */
typedef struct contest {
    uint32_t winner;
    uint64_t score;
} contest;

static void compete(contest *best, point_cloud cloud, uint32_t index, uint64_t score) {
    if (score > best->score ||
        (score == best->score && comes_first(cloud.points[index], cloud.points[best->winner]))) {
        *best = (contest){index, score};
    }
}

static uint64_t squared_distance(rtk_vec3 a, rtk_vec3 b) {
    triple d = steps_between(a, b);
    return (uint64_t)(d.at[0] * d.at[0]) + (uint64_t)(d.at[1] * d.at[1]) +
           (uint64_t)(d.at[2] * d.at[2]);
}

static uint32_t furthest_from_point(point_cloud cloud, rtk_vec3 from) {
    contest best = {0, 0};
    for (uint32_t i = 0; i < cloud.count; i++) {
        compete(&best, cloud, i, squared_distance(from, cloud.points[i]));
    }
    return best.winner;
}

static uint32_t furthest_from_line(point_cloud cloud, rtk_vec3 a, rtk_vec3 b) {
    contest best = {0, 0};
    for (uint32_t i = 0; i < cloud.count; i++) {
        triple area = exact_cross(steps_between(a, b), steps_between(a, cloud.points[i]));
        compete(&best, cloud, i,
                magnitude64(area.at[0]) + magnitude64(area.at[1]) + magnitude64(area.at[2]));
    }
    return best.winner;
}

/* Three points that are far apart. */
static void choose_base(point_cloud cloud, uint32_t base[3]) {
    rtk_vec3 least = cloud.points[0];
    for (uint32_t i = 1; i < cloud.count; i++) {
        least = comes_first(cloud.points[i], least) ? cloud.points[i] : least;
    }
    base[0] = furthest_from_point(cloud, least);
    base[1] = furthest_from_point(cloud, cloud.points[base[0]]);
    base[2] = furthest_from_line(cloud, cloud.points[base[0]], cloud.points[base[1]]);
}

/* The first hull is flat: both sides of one triangle. */
static void begin(triangulation *hull, uint32_t a, uint32_t b, uint32_t c) {
    hull->triangle_count = 0;
    add_triangle(hull, a, b, c);
    add_triangle(hull, a, c, b);
}

/* A point in the plane of the first triangle can only be added once the hull has some depth. */
void rtk_triangulate(triangulation *hull) {
    uint32_t base[3];
    choose_base((point_cloud){hull->points, hull->point_count}, base);
    begin(hull, base[0], base[1], base[2]);
    for (uint32_t i = 0; i < 2 * hull->point_count; i++) {
        enclose(hull, i % hull->point_count);
    }
}

typedef struct rough_plane {
    rtk_vec3 origin;
    triple normal; /* unit */
} rough_plane;

static rough_plane plane_of(const triangulation *hull, const hull_triangle *t) {
    int64_t length = 0;
    return (rough_plane){hull->points[t->corners[0]],
                         triple_direction(rtk_area_vector(hull, t), &length)};
}

static int64_t height_above(const rough_plane *plane, rtk_vec3 point) {
    return triple_dot_wide(steps_between(plane->origin, point), plane->normal);
}

static const hull_triangle *furthest_short(triangulation *hull, point_cloud cloud) {
    const hull_triangle *worst = hull->triangles;
    for (hull_triangle *t = hull->triangles; t < hull->triangles + hull->triangle_count; t++) {
        if (!t->measured) {
            rough_plane plane = plane_of(hull, t);
            int64_t most = 0;
            for (uint32_t i = 0; i < cloud.count; i++) {
                most = max64(most, height_above(&plane, cloud.points[i]));
            }
            t->shortfall = most;
            t->measured = true;
        }
        worst = t->shortfall > worst->shortfall ? t : worst;
    }
    return worst;
}

/* Of the points that are at least that high, the outermost. Where rounding has roughened a flat
 * side, that is one of its true corners. */
static rtk_vec3 outermost_above(point_cloud cloud, const rough_plane *plane, int64_t height) {
    contest best = {0, 0};
    for (uint32_t i = 0; i < cloud.count; i++) {
        if (height_above(plane, cloud.points[i]) >= height) {
            compete(&best, cloud, i, squared_distance(plane->origin, cloud.points[i]));
        }
    }
    return cloud.points[best.winner];
}

fix16_t rtk_quickhull(point_cloud cloud, uint32_t most, triangulation *hull) {
    uint32_t base[3];
    choose_base(cloud, base);
    for (hull->point_count = 0; hull->point_count < 3; hull->point_count++) {
        hull->points[hull->point_count] = cloud.points[base[hull->point_count]];
    }
    begin(hull, 0, 1, 2);

    int64_t width = rough_length(steps_between(hull->points[0], hull->points[1]));
    int64_t tolerance = (ROUNDING_STEPS + (width >> NORMAL_ERROR_BITS)) * UNIT_ONE;
    for (;;) {
        const hull_triangle *worst = furthest_short(hull, cloud);
        if (worst->shortfall <= tolerance) {
            return 0;
        }
        if (hull->point_count == most) {
            return saturate32(shift_down(worst->shortfall, UNIT_BITS));
        }
        rough_plane plane = plane_of(hull, worst);
        int64_t height = max64(worst->shortfall - tolerance, tolerance);
        hull->points[hull->point_count++] = outermost_above(cloud, &plane, height);
        enclose(hull, hull->point_count - 1);
    }
}
