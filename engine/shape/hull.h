/* A convex hull, centred on its centre of mass.
 *
 * Its surface is made of *facets*, which are exactly flat. A *face* is a facet together with those
 * that are nearly in its plane, such as the halves of a quad whose corners were rounded. Distances
 * are measured to facets, and a body rests on a whole face. A *side* is an edge as one of its two
 * facets sees it: a half-edge. The routines of collision see all this through polyhedron.h. */
#ifndef RETICK_ENGINE_SHAPE_HULL_H
#define RETICK_ENGINE_SHAPE_HULL_H

#include "engine/shape/baked.h"
#include "engine/shape/quickhull.h"

enum {
    MAX_FACETS = RTK_MAX_HULL_TRIANGLES,
    MAX_SIDES = 3 * MAX_FACETS,
    NO_SIDE = UINT16_MAX,

    /* The support map sorts directions into a grid of cells on each face of a cube. */
    CELLS_ACROSS = 8,
    SUPPORT_CELLS = 6 * CELLS_ACROSS * CELLS_ACROSS,
    CELL_VERTICES = 4,
    CROWDED_CELL = UINT8_MAX,

    /* No facet is nearer to the centre than this, whether baked or scaled. */
    LEAST_HULL_THICKNESS = RTK_MILLI(1),
    FILL_BITS = 60,
};

typedef struct hull_facet {
    int64_t offset; /* of its plane from the centre: Q16.16, times UNIT_ONE */
    vec3 normal;    /* unit, outward */
    uint16_t first_side;
    uint16_t first_corner; /* of its face's outline */
    uint8_t side_count;
    uint8_t corner_count;
    uint8_t next_in_face; /* these form a ring */
} hull_facet;

/* A facet's sides follow one another, anticlockwise from outside. */
typedef struct hull_side {
    uint8_t from; /* vertices */
    uint8_t to;
    uint8_t facet;
    uint8_t neighbour;     /* the other facet at this edge */
    uint16_t next_leaving; /* another side from the same vertex, or NO_SIDE */
} hull_side;

/* The vertices that may lie furthest in one of a cell's directions, with the first
 * repeated to fill it. If there are too many, the first is CROWDED_CELL. */
typedef struct support_cell {
    uint8_t vertices[CELL_VERTICES];
} support_cell;

typedef struct hull_surface {
    uint32_t vertex_count;
    uint32_t facet_count;
    uint32_t side_count;
    const rtk_vec3 *vertices; /* from the centre */
    const hull_facet *facets;
    const hull_side *sides;
    const uint16_t *first_leaving; /* for each vertex, a side */
    const uint8_t *corners;        /* the vertices of the faces' outlines, anticlockwise */
    const support_cell *support_map;
} hull_surface;

/* How the volume is spread, which can be scaled along each axis. */
typedef struct hull_spread {
    int64_t fill;       /* the share of the box of `half` extents that it fills, with FILL_BITS */
    rtk_fine3 squares;  /* the means of xx, yy and zz: Q31.32 */
    rtk_fine3 products; /* the means of yz, zx and xy: Q31.32 */
} hull_spread;

typedef struct baked_hull {
    rtk_baked head;
    hull_surface surface; /* its arrays follow this struct */
    hull_spread spread;
    rtk_fine outer_radius;
    rtk_fine inner_radius;
} baked_hull;

extern const shape_type rtk_hull_type;
extern const baked_type rtk_baked_hull_type;

static inline const baked_hull *hull_of(const rtk_baked *baked) {
    return (const baked_hull *)(const void *)baked;
}

/* Building one. */

/* A bit for each of the points that is a corner. */
uint64_t rtk_find_corners(const triangulation *hull);

/* A hull with only its surface filled in, or null. Every point is a corner, and is given from the
 * centre. */
baked_hull *rtk_build_surface(const triangulation *hull, const rtk_allocator *allocator);

/* The point of the grid that is nearest to the centre of mass. */
rtk_vec3 rtk_hull_centroid(const triangulation *hull);

/* For points that are given from the centre, and lie within `half`. */
hull_spread rtk_hull_spread(const triangulation *hull, rtk_vec3 half);

/* The mass of a solid that is a hull. */
shape_mass rtk_hull_mass(const solid *s);

#endif
