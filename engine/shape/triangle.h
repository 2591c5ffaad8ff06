/* A triangle: the convex part of a mesh or a height field. See solid_triangle. */
#ifndef RETICK_ENGINE_SHAPE_TRIANGLE_H
#define RETICK_ENGINE_SHAPE_TRIANGLE_H

#include "engine/base/triple.h"
#include "engine/shape/shape.h"

enum {
    ALL_THREE = 7, /* of the bits of a triangle's edges or corners */

    BEND_BITS = 5,
    NO_BEND = 1,
    MOST_BEND = (1 << BEND_BITS) - 1,
};

extern const shape_type rtk_triangle_type;

static inline bool is_triangle(const solid *s) {
    return s->kind == SHAPE_TRIANGLE;
}

/* Whether the surface is known to go on from each of its edges, and to bend by at most MOST_BEND
 * there, which is about 23 degrees. */
static inline bool is_in_gentle_surface(const solid *triangle) {
    return triangle->triangle.bends != 0;
}

/* Whether it is such a triangle, and has a *ridge*: an edge at which the surface bends down. */
static inline bool has_ridge(const solid *triangle) {
    return is_in_gentle_surface(triangle) && triangle->triangle.internal_edges != ALL_THREE;
}

/* For a gentle triangle: the grade of how steeply its neighbour at an edge falls away from its
 * plane. The slope is between those of this grade and the one below. */
static inline int bend_at(const solid *triangle, int edge) {
    return triangle->triangle.bends >> edge * BEND_BITS & MOST_BEND;
}

/* Four grades double the slope, so that fine meshes are told apart as well as coarse ones. */
static inline unit slope_of_bend(int bend) {
    const int least_bits = UNIT_BITS - 11;
    return bend <= NO_BEND ? 0 : (4 + bend % 4) << (least_bits + bend / 4);
}

/* Most meshes are not, which saves some products. */
static inline bool is_turned(const solid *s) {
    const mat3 *m = &s->axes;
    return ((m->x.x ^ UNIT_ONE) | (m->y.y ^ UNIT_ONE) | (m->z.z ^ UNIT_ONE) | m->x.y | m->x.z |
            m->y.x | m->y.z | m->z.x | m->z.y) != 0;
}

static inline rtk_fine3 side_between(rtk_vec3 from, rtk_vec3 to) {
    return (rtk_fine3){(int64_t)to.x - from.x, (int64_t)to.y - from.y, (int64_t)to.z - from.z};
}

/* The normal times twice the area. It is exact. */
static inline rtk_fine3 area_vector(const rtk_vec3 corners[3]) {
    rtk_fine3 u = side_between(corners[0], corners[1]);
    rtk_fine3 v = side_between(corners[0], corners[2]);
    return (rtk_fine3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static ALWAYS_INLINE rtk_vec3 lower_on_each_axis(rtk_vec3 a, rtk_vec3 b) {
    return (rtk_vec3){min32(a.x, b.x), min32(a.y, b.y), min32(a.z, b.z)};
}

static ALWAYS_INLINE rtk_vec3 higher_on_each_axis(rtk_vec3 a, rtk_vec3 b) {
    return (rtk_vec3){max32(a.x, b.x), max32(a.y, b.y), max32(a.z, b.z)};
}

static ALWAYS_INLINE rtk_vec3 least_corner(const rtk_vec3 corners[3]) {
    return lower_on_each_axis(lower_on_each_axis(corners[0], corners[1]), corners[2]);
}

static ALWAYS_INLINE rtk_vec3 greatest_corner(const rtk_vec3 corners[3]) {
    return higher_on_each_axis(higher_on_each_axis(corners[0], corners[1]), corners[2]);
}

/* Unit. A triangle without an area faces along y. */
vec3 rtk_normal_of(const rtk_vec3 corners[3]);

/* These two place a triangle of `whole`, less its normal and marks. A walk needs the first only
 * once. */
static inline void prepare_triangle(solid *part, const solid *whole) {
    part->axes = whole->axes;
    part->radius = 0;
    part->kind = SHAPE_TRIANGLE;
}

/* The corners are in a frame in which the centre of `whole` is at `center`. */
static ALWAYS_INLINE void move_triangle(solid *part, const solid *whole, bool turned,
                                        const rtk_vec3 corners[3], rtk_vec3 center) {
    rtk_vec3 high = greatest_corner(corners);
    rtk_fine3 size = side_between(least_corner(corners), high);
    rtk_vec3 half = {(fix16_t)((size.x + 1) >> 1), (fix16_t)((size.y + 1) >> 1),
                     (fix16_t)((size.z + 1) >> 1)};
    rtk_vec3 middle = {high.x - half.x, high.y - half.y, high.z - half.z};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        part->triangle.corners[i] =
            (rtk_vec3){corners[i].x - middle.x, corners[i].y - middle.y, corners[i].z - middle.z};
    }
    rtk_fine3 offset = fine3_times(side_between(center, middle), fine_from_fix16(1));
    part->center = fine3_add(whole->center, turned ? fine3_to_world(&whole->axes, offset) : offset);
    part->half = half;
}

/* In world axes. */
static inline vec3 triangle_normal(const solid *s) {
    return is_turned(s) ? mat3_to_world(&s->axes, s->triangle.normal) : s->triangle.normal;
}

/* From the centre, in its own axes, as a fine length less `shift` low bits. */
static inline triple triangle_corner(const solid *s, int corner, int shift) {
    return triple_from_fine(fine3_from_fix16(s->triangle.corners[corner]), shift);
}

/* How far a point of the world is in front of its plane. */
static inline rtk_fine height_over_triangle(const solid *s, rtk_fine3 point) {
    rtk_fine3 local = fine3_to_local(&s->axes, fine3_sub(point, s->center));
    return fine3_dot(fine3_sub(local, fine3_from_fix16(s->triangle.corners[0])),
                     s->triangle.normal);
}

/* A triangle's outline in its own axes. Lengths are fine lengths less some low bits. */
typedef struct outline {
    triple corners[3];
    triple normal;     /* unit */
    triple along[3];   /* unit: each edge's direction */
    triple outward[3]; /* unit: away from each edge, within the plane */
    int64_t lengths[3];
} outline;

void rtk_outline_of(const solid *s, int shift, outline *made);

static inline int64_t height_over_face(const outline *o, triple point) {
    return triple_dot(triple_sub(point, o->corners[0]), o->normal);
}

/* How far a point lies outside one edge. */
static inline int64_t beyond_edge(const outline *o, int edge, triple point) {
    return triple_dot(triple_sub(point, o->corners[edge]), o->outward[edge]);
}

/* Whether a point lies over or under the face, or within `tolerance` of doing so. */
bool rtk_is_over_face(const outline *o, triple point, int64_t tolerance);

#endif
