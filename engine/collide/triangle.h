/* The pair routines of triangles. To them a triangle is a convex solid with two sides and no
 * neighbours. surface.h adds what a triangle of a mesh needs beyond that. */
#ifndef RETICK_ENGINE_COLLIDE_TRIANGLE_H
#define RETICK_ENGINE_COLLIDE_TRIANGLE_H

#include "engine/collide/pair.h"
#include "engine/shape/triangle.h"

/* The triangle is the reference shape. */
axis_finder rtk_separate_triangle_and_sphere, rtk_separate_triangle_and_capsule;
manifold_finder rtk_triangle_and_capsule_manifold;

/* The triangle is the incident shape, and the reference is a box or a hull. */
axis_finder rtk_separate_polyhedron_and_triangle;
manifold_finder rtk_polyhedron_and_triangle_manifold;
closest_finder rtk_closest_of_polyhedron_and_triangle;

/* All within `half_length` of the centre, along a direction. */
typedef struct segment {
    triple center;
    triple direction; /* unit */
    int64_t half_length;
} segment;

static inline triple point_on(const segment *s, int64_t along) {
    return triple_advance(s->center, s->direction, along);
}

/* Cuts a segment to the part that is over or under the face. False if none is. */
bool rtk_clip_to_outline(const outline *o, const segment *s, int64_t ends[2]);

/* From the nearest point of a triangle to a point. */
triple rtk_away_from_outline(const outline *o, triple point);

/* Where a segment is closest to a triangle. */
typedef struct closest_approach {
    int64_t along;    /* the segment */
    triple apart;     /* from the triangle to there */
    int64_t distance; /* zero if it goes through */
} closest_approach;

closest_approach rtk_closest_to_outline(const outline *o, const segment *s);

#endif
