/* A box or a hull on its flight past the triangles of one surface.
 *
 * Most of the triangles within its bounds never come near it. A fence leaves out the plainest
 * cases. Others are ruled out by a face that keeps them clear both at the start of the flight and
 * at its end, or because the surface comes nearer beyond them. Each costs a small part of a
 * separating axis test. For the rest, that test goes on from what has been measured. */
#ifndef RETICK_ENGINE_COLLIDE_POLYHEDRON_FLIGHT_H
#define RETICK_ENGINE_COLLIDE_POLYHEDRON_FLIGHT_H

#include "engine/collide/triangle_polyhedron.h"
#include "engine/collide/turning.h"
#include "engine/shape/fence.h"

/* Lengths are fine lengths, and vectors are in the polyhedron's axes. */
typedef struct polyhedron_flight {
    const flight *flight;
    polyhedron shape;
    triple travel;
    triple turn;    /* unit: radians */
    rtk_fine clear; /* the contact margin, and what the turn adds beyond its first order */
    triple vertices[RTK_MAX_HULL_VERTICES];

    /* These are set up with the fence. */
    bool is_surface_turned;
    mat3 axes; /* the polyhedron's, in the surface's */
    facet_plane planes[MAX_FACETS];
    fence fence;        /* around the whole flight, for the walk */
    uint32_t likeliest; /* the facet that ruled out the last triangle */

    /* Of the last triangle, unless it was ruled out. */
    bool is_measured;   /* it is not too large for these formats */
    triple offset;      /* of its centre, in the surface's axes */
    rtk_fine height;    /* of the polyhedron's centre over its plane */
    rtk_fine clearance; /* and of the polyhedron's lowest point */
    uint32_t lowest;    /* that vertex */
    placed_triangle triangle;
    facet_heights facets[MAX_FACETS];

    /* Whether an edge or a face may lie on it. If not, it has a ridge. */
    bool may_span;

    /* Only if it has a ridge. */
    rtk_fine vertex_height; /* of the lowest that may come down on it, or NO_LIMIT */
    uint32_t own_ridges;    /* a bit for each edge */
} polyhedron_flight;

/* For a flight about the solid's own centre. False unless the solid is a polyhedron, and turns by
 * no more than half a radian about each axis. */
bool rtk_begin_polyhedron_flight(polyhedron_flight *made, const flight *f);

/* Cuts the flight's bounds, along one of the world's axes, to what its vertices reach. */
void rtk_trim_flight_bounds(const polyhedron_flight *f, int axis, bounds *box);

void rtk_put_up_fence(polyhedron_flight *f, const solid *surface);

/* Gives a walk the flight's fence, once it has found a triangle: many find none. This comes before
 * the calls below. */
static inline void fence_walk(polyhedron_flight *f, part_cursor *at) {
    if (at->fence == NULL) {
        rtk_put_up_fence(f, at->shape);
        at->fence = &f->fence;
    }
}

/* Whether a triangle surely stays beyond the contact margin, or would only give a ghost since the
 * polyhedron is nearer to one of its neighbours. If not, it is measured. */
bool rtk_rule_out(polyhedron_flight *f, const solid *triangle);

typedef enum flyby {
    FLYBY_CLEAR,
    FLYBY_NEAR,  /* there is a manifold, which may be empty */
    FLYBY_RIDGE, /* the same, with an edge that its neighbour is known not to cover */
    FLYBY_GHOST, /* the same, with an edge that is covered or is left to its neighbour */
    FLYBY_SWEEP, /* the flight would cross the plane that parts them at the start */
} flyby;

/* Collides the triangle that was measured, as they stand. A gap of up to `touch` is never swept. */
flyby rtk_collide_measured(polyhedron_flight *f, const solid *triangle, rtk_fine touch,
                           manifold *result);

/* Stages of those, for a measured triangle that has a ridge. They are in polyhedron_ridges.c.
 */

/* Whether it would only give a ghost. It also finds what the flight keeps of such a triangle. */
bool rtk_is_nearer_beyond(polyhedron_flight *f, const solid *triangle);

/* An axis across one of its edges is a ghost if it tilts further than the face beyond. FLYBY_NEAR
 * if the bend is too coarse to tell. */
flyby rtk_judge_ridge(const polyhedron_flight *f, const solid *triangle, const separating_axis *at);

#endif
