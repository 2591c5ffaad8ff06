/* The stages of triangle_polyhedron.c, which polyhedron_flight.c shares. */
#ifndef RETICK_ENGINE_COLLIDE_TRIANGLE_POLYHEDRON_H
#define RETICK_ENGINE_COLLIDE_TRIANGLE_POLYHEDRON_H

#include "engine/collide/triangle.h"
#include "engine/shape/polyhedron.h"

/* In the polyhedron's frame. */
typedef struct placed_triangle {
    triple corners[3];
    triple normal;
    int64_t noise;
    bool has_ridge;
} placed_triangle;

/* What rounding can add to a length. */
static inline int64_t noise_of_triangle(const solid *triangle, int shift) {
    const int64_t least = 32;
    const int size_bits = 25;
    return least + (solid_span(triangle) >> (shift + size_bits));
}

/* The heights of the triangle's corners over one facet. */
typedef struct facet_heights {
    triple of;
    vec3 normal;
    uint32_t rising; /* a bit for each of the triangle's edges that leads up from the facet */
} facet_heights;

static ALWAYS_INLINE int64_t lowest_of(triple v) {
    return min64(min64(v.at[0], v.at[1]), v.at[2]);
}

static ALWAYS_INLINE triple heights_over(const facet_plane *plane, const triple corners[3]) {
    return (triple){{height_over_plane(plane, corners[0]), height_over_plane(plane, corners[1]),
                     height_over_plane(plane, corners[2])}};
}

static ALWAYS_INLINE void note_facet(facet_heights *noted, const facet_plane *plane, triple h) {
    noted->of = h;
    noted->normal = triple_narrow(plane->normal);
    noted->rising = (h.at[1] > h.at[0] ? 1U : 0U) | (h.at[2] > h.at[1] ? 2U : 0U) |
                    (h.at[0] > h.at[2] ? 4U : 0U);
}

static ALWAYS_INLINE int64_t extent_along(const polyhedron *p, triple normal) {
    return triple_dot(polyhedron_vertex(p, polyhedron_support(p, normal)), normal);
}

/* For `found` with the triangle's own axis. Another must be better by the preference. */
void rtk_try_other_axes(const polyhedron *p, const facet_heights *facets, int64_t preference,
                        separating_axis *found);

/* The points within the margin, with anchors on the triangle. `result` has the axis's normal. */
void rtk_clip_triangle(const polyhedron *p, const placed_triangle *t, const separating_axis *at,
                       int64_t margin, int64_t preference, local_manifold *result);

#endif
