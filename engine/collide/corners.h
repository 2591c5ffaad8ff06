/* A convex solid against a triangle's face alone: the corners that it would lie on, wherever they
 * come down within the triangle. Between flat or concave edges, that is the whole contact. */
#ifndef RETICK_ENGINE_COLLIDE_CORNERS_H
#define RETICK_ENGINE_COLLIDE_CORNERS_H

#include "engine/collide/surface.h"

/* Which of a convex solid's corners to take. A ball's one corner is its lowest point. */
typedef struct corner_search {
    rtk_fine3 travel; /* of the solid */
    rtk_fine swing; /* those that come within the contact margin of the plane, with this to spare */
    rtk_fine depth; /* and start no further behind it than this */

    /* One that comes down before the face counts too, if it is over that when it is this deep. What
     * it came down on may have let it by as a graze. */
    rtk_fine slop;

    /* How far the plane goes on beyond an internal edge, for a corner in front of it. It runs into
     * solid ground there, so it stops nothing that would pass. */
    rtk_fine overhang;
    fix16_t rolling_radius; /* the solid's */
} corner_search;

/* The manifold of the corners that lie on a triangle's face or will come down on it, with the solid
 * as A. It takes no account of the triangle's rim. False if there are none. */
bool rtk_collide_corners(const solid *shape, const solid *triangle, const corner_search *search,
                         manifold *result);

/* The same for all the corners that are within `margin` of the triangle's whole plane. */
bool rtk_collide_with_plane(const solid *shape, const solid *triangle, rtk_fine margin,
                            manifold *result);

#endif
