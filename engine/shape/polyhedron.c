#include "engine/shape/polyhedron.h"

#include "engine/base/memory.h"

enum {
    CUBE_FACETS = 6,
    NORMAL_SPARE_BITS = 32, /* keep a normal's precision when it is divided by a scale */
    GRID_SLACK = 3,         /* steps: a point and a depth are each rounded to the hull's grid */
};

#define CUBE_FACET(n, x, y, z)                                                                     \
    {                                                                                              \
        (int64_t) RTK_ONE *UNIT_ONE, {(x)*UNIT_ONE, (y)*UNIT_ONE, (z)*UNIT_ONE}, 4 * (n), 4 * (n), \
            4, 4, (n)                                                                              \
    }

static const rtk_vec3 cube_vertices[] = {
    {-RTK_ONE, -RTK_ONE, -RTK_ONE}, {RTK_ONE, -RTK_ONE, -RTK_ONE}, {-RTK_ONE, RTK_ONE, -RTK_ONE},
    {RTK_ONE, RTK_ONE, -RTK_ONE},   {-RTK_ONE, -RTK_ONE, RTK_ONE}, {RTK_ONE, -RTK_ONE, RTK_ONE},
    {-RTK_ONE, RTK_ONE, RTK_ONE},   {RTK_ONE, RTK_ONE, RTK_ONE}};
static const hull_facet cube_facets[CUBE_FACETS] = {
    CUBE_FACET(0, 1, 0, 0),  CUBE_FACET(1, -1, 0, 0), CUBE_FACET(2, 0, 1, 0),
    CUBE_FACET(3, 0, -1, 0), CUBE_FACET(4, 0, 0, 1),  CUBE_FACET(5, 0, 0, -1)};
static const hull_side cube_sides[] = {
    {1, 3, 0, 5, NO_SIDE}, {3, 7, 0, 2, NO_SIDE}, {7, 5, 0, 4, NO_SIDE}, {5, 1, 0, 3, NO_SIDE},
    {4, 6, 1, 4, NO_SIDE}, {6, 2, 1, 2, NO_SIDE}, {2, 0, 1, 5, NO_SIDE}, {0, 4, 1, 3, NO_SIDE},
    {2, 6, 2, 1, 6},       {6, 7, 2, 4, 5},       {7, 3, 2, 0, 2},       {3, 2, 2, 5, 1},
    {1, 5, 3, 0, 0},       {5, 4, 3, 4, 3},       {4, 0, 3, 1, 4},       {0, 1, 3, 5, 7},
    {4, 5, 4, 3, 14},      {5, 7, 4, 0, 13},      {7, 6, 4, 2, 10},      {6, 4, 4, 1, 9},
    {2, 3, 5, 2, 8},       {3, 1, 5, 0, 11},      {1, 0, 5, 3, 12},      {0, 2, 5, 1, 15}};
static const uint16_t cube_first_leaving[] = {23, 22, 20, 21, 16, 17, 19, 18};
static const uint8_t cube_corners[] = {1, 3, 7, 5, 4, 6, 2, 0, 2, 6, 7, 3,
                                       1, 5, 4, 0, 4, 5, 7, 6, 2, 3, 1, 0};

const hull_surface rtk_cube_surface = {
    .vertex_count = COUNT_OF(cube_vertices),
    .facet_count = CUBE_FACETS,
    .side_count = COUNT_OF(cube_sides),
    .vertices = cube_vertices,
    .facets = cube_facets,
    .sides = cube_sides,
    .first_leaving = cube_first_leaving,
    .corners = cube_corners,
};

/* A normal scales inversely to the points. */
triple rtk_stretched_normal(const polyhedron *p, vec3 normal) {
    triple scaled = triple_of(normal);
    for (int axis = 0; axis < 3; axis++) {
        scaled.at[axis] = shift_up(scaled.at[axis], NORMAL_SPARE_BITS) / p->scale.at[axis];
    }
    int64_t length = 0;
    return triple_direction(scaled, &length);
}

static const hull_side *flattest_side(const polyhedron *p, triple direction) {
    const hull_surface *surface = p->surface;
    uint32_t vertex = polyhedron_support(p, direction);
    triple from = polyhedron_vertex(p, vertex);
    const hull_side *flattest = &surface->sides[surface->first_leaving[vertex]];
    int64_t least_slope = INT64_MAX;
    for (uint32_t i = surface->first_leaving[vertex]; i != NO_SIDE;
         i = surface->sides[i].next_leaving) {
        triple edge = triple_sub(polyhedron_vertex(p, surface->sides[i].to), from);
        int64_t slope = -triple_dot_wide(edge, direction) / (rough_length(edge) + 1);
        flattest = slope < least_slope ? &surface->sides[i] : flattest;
        least_slope = min64(slope, least_slope);
    }
    return flattest;
}

uint32_t rtk_supporting_facet(const polyhedron *p, triple direction) {
    if (p->surface == &rtk_cube_surface) {
        int axis = triple_main_axis(direction);
        return (uint32_t)(2 * axis + (direction.at[axis] < 0));
    }
    const hull_side *side = flattest_side(p, direction);
    int64_t own = triple_dot_wide(polyhedron_normal(p, side->facet), direction);
    int64_t other = triple_dot_wide(polyhedron_normal(p, side->neighbour), direction);
    return own >= other ? side->facet : side->neighbour;
}

uint32_t rtk_face_outline(const polyhedron *p, uint32_t facet, triple *corners) {
    const hull_facet *of = &p->surface->facets[facet];
    for (uint32_t i = 0; i < of->corner_count; i++) {
        corners[i] = polyhedron_vertex(p, p->surface->corners[of->first_corner + i]);
    }
    return of->corner_count;
}

static int64_t unscaled(const polyhedron *p, int64_t length, int64_t scale) {
    return saturate32(shift_up(length, p->product_shift) / scale);
}

/* The point is taken to the unscaled hull, where the planes are ready. No depth there is more than
 * the real one over the least scale. */
uint32_t rtk_facets_near(const polyhedron *p, triple point, int64_t depth,
                         uint8_t facets[MAX_FACETS]) {
    const hull_surface *surface = p->surface;
    const int64_t *k = p->scale.at;
    triple at = {{0, 0, 0}};
    int64_t lowest = INT64_MIN;
    if (surface != &rtk_cube_surface) {
        at = (triple){{unscaled(p, point.at[0], k[0]), unscaled(p, point.at[1], k[1]),
                       unscaled(p, point.at[2], k[2])}};
        lowest = -(unscaled(p, depth, min64(min64(k[0], k[1]), k[2])) + GRID_SLACK) * UNIT_ONE;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < surface->facet_count; i++) {
        const hull_facet *facet = &surface->facets[i];
        facets[count] = (uint8_t)i;
        count += triple_dot_wide(at, triple_of(facet->normal)) - facet->offset > lowest;
    }
    return count;
}
