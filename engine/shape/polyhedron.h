/* A hull or a box as the narrow phase sees it: at its scale, in its own frame, and with lengths
 * that are fine lengths less `shift` low bits. hull.h explains facets, faces and sides.
 *
 * A box is a cube whose scale is its half extents. The core of a capsule or a sphere is such a box,
 * shrunk to a segment or a point. */
#ifndef RETICK_ENGINE_SHAPE_POLYHEDRON_H
#define RETICK_ENGINE_SHAPE_POLYHEDRON_H

#include "engine/shape/hull.h"

typedef struct polyhedron {
    const hull_surface *surface; /* unscaled: read its positions and normals by the calls below */
    triple scale;                /* Q16.16 */
    int product_shift;           /* from a coordinate times a scale to a length */
    bool stretched;              /* it is a hull whose scale differs between the axes */
} polyhedron;

/* It holds the points whose part along the normal is `offset`. */
typedef struct facet_plane {
    triple normal; /* unit, outward */
    int64_t offset;
} facet_plane;

/* It has no support map. Bit n of a vertex's index is set on the positive side of axis n. */
extern const hull_surface rtk_cube_surface;

static ALWAYS_INLINE polyhedron polyhedron_of(const solid *s, int shift) {
    bool is_hull = s->kind == RTK_SHAPE_HULL;
    rtk_vec3 scale = is_hull ? s->scale : s->half;
    return (polyhedron){is_hull ? &hull_of(s->baked)->surface : &rtk_cube_surface,
                        {{scale.x, scale.y, scale.z}},
                        2 * FIX16_BITS - FINE_BITS + shift,
                        is_hull && (scale.x != scale.y || scale.y != scale.z)};
}

static ALWAYS_INLINE triple polyhedron_vertex(const polyhedron *p, uint32_t vertex) {
    rtk_vec3 v = p->surface->vertices[vertex];
    return (triple){{v.x * p->scale.at[0] >> p->product_shift,
                     v.y * p->scale.at[1] >> p->product_shift,
                     v.z * p->scale.at[2] >> p->product_shift}};
}

/* Which quarter of -main to main a component is in. */
static ALWAYS_INLINE int cell_across(int64_t component, int64_t main) {
    return (2 * component > -main) + (component > 0) + (2 * component > main);
}

static ALWAYS_INLINE int support_cell(triple direction) {
    int axis = triple_main_axis(direction);
    int64_t main = abs64(direction.at[axis]);
    int cube_face = 2 * axis + (direction.at[axis] < 0);
    int row = cube_face * CELLS_ACROSS + cell_across(direction.at[next_axis(axis)], main);
    return row * CELLS_ACROSS + cell_across(direction.at[previous_axis(axis)], main);
}

/* The vertex that lies furthest along a unit or a bearing; the first of equals. */
static ALWAYS_INLINE uint32_t polyhedron_support(const polyhedron *p, triple direction) {
    const hull_surface *surface = p->surface;
    const int64_t *d = direction.at;
    if (surface->support_map == NULL) {
        return (d[0] > 0 ? 1U : 0U) | (d[1] > 0 ? 2U : 0U) | (d[2] > 0 ? 4U : 0U);
    }
    if (p->stretched) {
        const int64_t *k = p->scale.at;
        direction = bearing_of((triple){{d[0] * k[0], d[1] * k[1], d[2] * k[2]}});
    }
    uint32_t best = 0;
    int64_t furthest = INT64_MIN;
    for (uint64_t left = surface->support_map[support_cell(direction)]; left != 0;
         left &= left - 1) {
        rtk_vec3 v = surface->vertices[lowest_bit(left)];
        int64_t along = v.x * d[0] + v.y * d[1] + v.z * d[2];
        best = along > furthest ? lowest_bit(left) : best;
        furthest = max64(along, furthest);
    }
    return best;
}

triple rtk_stretched_normal(const polyhedron *p, vec3 normal);

static ALWAYS_INLINE triple polyhedron_normal(const polyhedron *p, uint32_t facet) {
    vec3 normal = p->surface->facets[facet].normal;
    return p->stretched ? rtk_stretched_normal(p, normal) : triple_of(normal);
}

static ALWAYS_INLINE facet_plane polyhedron_plane(const polyhedron *p, uint32_t facet) {
    const hull_side *side = &p->surface->sides[p->surface->facets[facet].first_side];
    triple normal = polyhedron_normal(p, facet);
    return (facet_plane){normal, triple_dot(polyhedron_vertex(p, side->from), normal)};
}

static ALWAYS_INLINE int64_t height_over(const facet_plane *plane, triple point) {
    return triple_dot(point, plane->normal) - plane->offset;
}

/* Of an edge's two sides, just one passes this test. */
static inline bool stands_for_its_edge(const hull_side *side) {
    return side->facet < side->neighbour;
}

/* The facet that it would lie on, if `direction` were down. Of the edges at its lowest vertex it
 * takes the flattest, and then the flatter facet at that edge. */
uint32_t rtk_supporting_facet(const polyhedron *p, triple direction);

/* Writes the outline of a facet's face, anticlockwise from outside, and counts its corners. There
 * are at most RTK_MAX_HULL_VERTICES. */
uint32_t rtk_face_outline(const polyhedron *p, uint32_t facet, triple *corners);

/* Lists the facets whose planes a point is less than `depth` behind, and perhaps others. */
uint32_t rtk_facets_near(const polyhedron *p, triple point, int64_t depth,
                         uint8_t facets[MAX_FACETS]);

#endif
