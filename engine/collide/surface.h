/* A surface is a mesh or a height field. Its triangles differ from lone convex solids in two ways.
 *
 * They have one side: a triangle meets only the solids whose centres are in front of it.
 *
 * And they have neighbours. A solid may be nearest to an edge of one triangle while the surface
 * goes on from there, towards the solid. That edge is *covered*, and a contact with it would be a
 * ghost. The test for that is one of geometry alone, so it holds as well between two meshes, at a
 * T-junction, and where a mesh meets a box. */
#ifndef RETICK_ENGINE_COLLIDE_SURFACE_H
#define RETICK_ENGINE_COLLIDE_SURFACE_H

#include "engine/collide/collide.h"
#include "engine/shape/triangle.h"

enum {
    SAME_SURFACE = UNIT_ONE - (UNIT_ONE >> 20), /* a cosine: normals within a twelfth of a degree */
    GENTLE_BEND = UNIT_ONE / 8 * 7, /* a cosine: such a face is the surface going on, not a side */

    /* A tip of 14 degrees that is sunk in a seam lies this many times deeper behind the faces than
     * it overlaps either triangle. */
    SHARPEST_TIP = 8,
};

/* A step no higher than this is no obstacle, and a crack no wider is no gap. */
#define LARGEST_STEP FINE_MILLI(1)

static inline bool is_surface(const solid *s) {
    return !type_of(s)->is_convex;
}

static inline bool is_polyhedron(const solid *s) {
    return s->kind == RTK_SHAPE_BOX || s->kind == RTK_SHAPE_HULL;
}

/* Whether a convex part can meet a solid that is centred there. */
static inline bool is_facing(const solid *part, rtk_fine3 center) {
    return !is_triangle(part) || height_over_triangle(part, center) >= 0;
}

static inline bool is_face_normal(const solid *triangle, vec3 outward) {
    return vec3_dot(triangle_normal(triangle), outward) > SAME_SURFACE;
}

/* See turning.h. */
struct flight;

/* Whether a flight about a solid's own centre starts in front of a triangle, and may take the solid
 * deeper than that behind its plane. */
bool rtk_may_go_behind(const struct flight *f, const solid *triangle, rtk_fine depth);

/* Whether the edge or corner that lies furthest along a direction is marked as internal. It is then
 * covered, which saves a search. */
bool rtk_is_marked_internal(const solid *triangle, vec3 outward);

/* Where a solid touches the rim of a triangle. */
typedef struct rim_touch {
    rtk_fine3 point; /* in the world */
    vec3 outward;    /* unit, towards the solid */
    bounds box;      /* whatever covers the touch overlaps this */

    /* How the triangle itself goes on towards the solid: which way, and how far. */
    rtk_fine3 own_rise;
    rtk_fine own_reach;

    /* It does so plainly. The best axis of two polyhedra need not lead from one to the other. */
    bool covers_itself;
} rim_touch;

rim_touch rtk_rim_touch(const solid *triangle, rtk_fine3 point, vec3 outward);

/* Whether another convex part covers it. */
bool rtk_covers(const solid *part, const rim_touch *touch);

/* Whether a convex solid is nearest to an edge of a triangle that its own surface covers. */
bool rtk_meets_covered_edge(const solid *surface, const solid *triangle, const solid *shape);

/* Whether a point lies further than `room` inside each edge of a triangle that is not internal. */
bool rtk_is_well_within(const solid *triangle, rtk_fine3 point, rtk_fine room);

#endif
