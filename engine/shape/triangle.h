/* A triangle: the convex part of a mesh or a height field. See solid_triangle. */
#ifndef RETICK_ENGINE_SHAPE_TRIANGLE_H
#define RETICK_ENGINE_SHAPE_TRIANGLE_H

#include "engine/base/triple.h"
#include "engine/shape/shape.h"

enum {
    ALL_THREE = 7 /* of the bits of a triangle's edges or corners */
};

extern const shape_type rtk_triangle_type;

/* Makes `part` the triangle whose corners lie so from the centre of `whole`, in its axes. It has
 * material 0, and nothing of it is internal. One without an area faces along y. */
void rtk_place_triangle(solid *part, const solid *whole, const rtk_vec3 corners[3]);

static inline bool is_triangle(const solid *s) {
    return s->kind == SHAPE_TRIANGLE;
}

/* Most meshes are not, which saves some products. */
static inline bool is_turned(const solid *s) {
    const mat3 *m = &s->axes;
    return ((m->x.x ^ UNIT_ONE) | (m->y.y ^ UNIT_ONE) | (m->z.z ^ UNIT_ONE) | m->x.y | m->x.z |
            m->y.x | m->y.z | m->z.x | m->z.y) != 0;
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
