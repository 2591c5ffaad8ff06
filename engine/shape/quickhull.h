/* The convex hull of points, as triangles. Which side of a triangle a point is on is decided
 * exactly, so the result is always closed and convex. */
#ifndef RETICK_ENGINE_SHAPE_QUICKHULL_H
#define RETICK_ENGINE_SHAPE_QUICKHULL_H

#include <retick/hull.h>

#include "engine/base/bearing.h"

/* Points that are less than 2^31 steps apart on each axis. */
typedef struct point_cloud {
    const rtk_vec3 *points;
    uint32_t count;
} point_cloud;

typedef struct hull_triangle {
    uint8_t corners[3]; /* anticlockwise from outside */
    bool measured;
    int64_t shortfall; /* how far the cloud reaches in front of it: steps, times UNIT_ONE */
} hull_triangle;

/* A point may lie within a side, or even inside. */
typedef struct triangulation {
    uint32_t point_count;
    uint32_t triangle_count;
    rtk_vec3 points[RTK_MAX_HULL_VERTICES];
    hull_triangle triangles[RTK_MAX_HULL_TRIANGLES];
} triangulation;

/* Chooses up to `most` points of a cloud that is not empty, and returns the shortfall of their hull
 * in steps. Flat points leave fewer than four triangles. */
fix16_t rtk_quickhull(point_cloud cloud, uint32_t most, triangulation *hull);

/* Gives `hull`, which has at least one point, the triangles of all its points. */
void rtk_triangulate(triangulation *hull);

/* A bit for each of the points that lie exactly in a triangle's plane. */
uint64_t rtk_coplanar_points(const triangulation *hull, const hull_triangle *t);

/* Outward, and twice as long as the triangle's area. */
triple rtk_area_vector(const triangulation *hull, const hull_triangle *t);

/* A bit for each. */
static inline uint64_t all_points(const triangulation *hull) {
    uint32_t count = hull->point_count;
    return count < RTK_MAX_HULL_VERTICES ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline triple steps_between(rtk_vec3 from, rtk_vec3 to) {
    return (triple){{(int64_t)to.x - from.x, (int64_t)to.y - from.y, (int64_t)to.z - from.z}};
}

static inline bool comes_first(rtk_vec3 a, rtk_vec3 b) {
    if (a.x != b.x) {
        return a.x < b.x;
    }
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

#endif
