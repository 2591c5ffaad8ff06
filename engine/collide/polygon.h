/* From two faces that meet to a manifold: clipping one to the other, and choosing four points. */
#ifndef RETICK_ENGINE_COLLIDE_POLYGON_H
#define RETICK_ENGINE_COLLIDE_POLYGON_H

#include <retick/hull.h>

#include "engine/collide/pair.h"

enum {
    /* Each side of a window adds at most one corner. */
    MAX_POLYGON_CORNERS = 2 * RTK_MAX_HULL_VERTICES,
    /* A face that is steeper than this, about 83 degrees, is too thin to be a window. */
    LEAST_WINDOW_COSINE = UNIT_ONE / 8,
};

/* Convex, and flat or nearly so. With two corners it is a segment. */
typedef struct convex_polygon {
    uint32_t count;
    triple corners[MAX_POLYGON_CORNERS];
} convex_polygon;

/* Clips the polygon in room[0] to what lies in front of a window or behind it, as seen along a unit
 * normal about which the window runs anticlockwise. Where it overhangs a side by no more than about
 * `overhang`, it is left whole. Returns one of `room`, which may be empty. */
const convex_polygon *rtk_clip_polygon(const convex_polygon *window, triple normal,
                                       int64_t overhang, convex_polygon room[2]);

/* Gives a manifold that has its normal the deepest of some points, and up to three more that span
 * the most area with it. A point within `tolerance` of what the others span is left out. */
void rtk_reduce_points(const local_point *points, uint32_t count, int64_t tolerance,
                       local_manifold *result);

/* A face that dips by less than this is level. It is a quarter of what a resting body sinks. */
#define LEAST_DIP (FINE_MILLI(1) / 64)

/* A face with many corners may lean on one that was left out, and would then tip over the chord
 * between two others. This puts that one in the place of the nearest. */
void rtk_keep_deepest_point(const local_point *points, uint32_t count, int64_t noise,
                            local_manifold *result);

typedef enum ground {
    GROUND_FLAT,
    GROUND_CURVED, /* the surface bends gently at or between the points */
} ground;

/* As rtk_reduce_points(), for points whose depths differ, as on rough ground. Those that touch are
 * chosen first, or a body on a ridge would lose one end of it to a point that is wider but does not
 * bear. It reorders the points. */
void rtk_reduce_rough_points(local_point *points, uint32_t count, int64_t tolerance, ground under,
                             local_manifold *result);

/* A face that is seen edge-on gives points that lie one behind another, and only the nearer can
 * bear a load. This drops each point that rises steeply from another, and counts the rest. */
uint32_t rtk_drop_shadowed_points(local_point *points, uint32_t count, triple normal,
                                  int64_t noise);

#endif
