/* A hull or a box as the narrow phase sees it: at its scale, in its own frame, and with lengths
 * that are fine lengths less `shift` low bits. hull.h explains facets, faces and sides.
 *
 * A box is a cube whose scale is its half extents. The core of a capsule or a sphere is such a box,
 * shrunk to a segment or a point. */
#ifndef RETICK_ENGINE_SHAPE_POLYHEDRON_H
#define RETICK_ENGINE_SHAPE_POLYHEDRON_H

#include "engine/shape/hull.h"

enum {
    FEW_VERTICES = 12 /* to try them all is quicker than the support map */
};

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

/* Which of the strips from -largest to largest a component is in. */
static ALWAYS_INLINE uint64_t strip_of(int64_t component, int64_t largest) {
    return (uint64_t)(component + largest) * CELLS_ACROSS / (uint64_t)(2 * largest + 1);
}

/* It has no branches, since they would be taken at random. */
static ALWAYS_INLINE uint64_t cell_of(triple direction) {
    const int64_t *d = direction.at;
    const int64_t around[] = {d[0], d[1], d[2], d[0], d[1]};
    triple size = triple_abs(direction);
    int64_t largest = triple_largest(direction);
    uint64_t axis = (uint64_t)(size.at[0] != largest) << (size.at[1] != largest);
    uint64_t cube_face = 2 * axis + (around[axis] < 0);
    uint64_t row = cube_face * CELLS_ACROSS + strip_of(around[axis + 1], largest);
    return row * CELLS_ACROSS + strip_of(around[axis + 2], largest);
}

/* Greater for a vertex that lies further along. Its lowest bits are the vertex, so that the
 * greatest of several names the winner. */
static ALWAYS_INLINE int64_t rank_along(const hull_surface *surface, uint32_t vertex,
                                        triple direction) {
    rtk_vec3 v = surface->vertices[vertex];
    int64_t along = v.x * direction.at[0] + v.y * direction.at[1] + v.z * direction.at[2];
    return (along & -RTK_MAX_HULL_VERTICES) | vertex;
}

/* A vertex that lies furthest along a unit or a bearing. */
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
    const uint8_t *cell = surface->vertex_count > FEW_VERTICES
                              ? surface->support_map[cell_of(direction)].vertices
                              : NULL;
    int64_t best = INT64_MIN;
    if (cell == NULL || cell[0] == CROWDED_CELL) {
        for (uint32_t i = 0; i < surface->vertex_count; i++) {
            best = max64(best, rank_along(surface, i, direction));
        }
    } else {
        UNROLLED
        for (int i = 0; i < CELL_VERTICES; i++) {
            best = max64(best, rank_along(surface, cell[i], direction));
        }
    }
    return (uint32_t)(best & (RTK_MAX_HULL_VERTICES - 1));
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

static ALWAYS_INLINE int64_t height_over_plane(const facet_plane *plane, triple point) {
    return triple_dot(point, plane->normal) - plane->offset;
}

/* Of an edge's two sides, just one passes this test. */
static inline bool stands_for_its_edge(const hull_side *side) {
    return side->facet < side->neighbour;
}

/* The facet that it would lie on, if `direction` were down. Of the edges at its lowest vertex it
 * takes the flattest, and then the flatter facet at that edge. */
uint32_t rtk_supporting_facet(const polyhedron *p, triple direction);

/* The same for a direction in world axes. */
static inline uint32_t facet_towards(const polyhedron *p, const solid *placed, vec3 direction) {
    return rtk_supporting_facet(p, triple_of(mat3_to_local(&placed->axes, direction)));
}

/* Writes the outline of a facet's face, anticlockwise from outside, and counts its corners. There
 * are at most RTK_MAX_HULL_VERTICES. */
uint32_t rtk_face_outline(const polyhedron *p, uint32_t facet, triple *corners);

/* Lists the facets whose planes a point is less than `depth` behind, and perhaps others. */
uint32_t rtk_facets_near(const polyhedron *p, triple point, int64_t depth,
                         uint8_t facets[MAX_FACETS]);

#endif
