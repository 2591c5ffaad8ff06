/* A convex solid as a list of vertices and triangles in doubles, for brute-force geometry; and
 * seeded hulls to try it on. */
#ifndef RETICK_TESTS_COLLIDE_POLYTOPE_H
#define RETICK_TESTS_COLLIDE_POLYTOPE_H

#include <retick/hull.h>

#include "engine/shape/baked.h"
#include "reference.h"

/* A hull, a box, a triangle, a capsule or a sphere: all within `radius` of the hull of the
 * vertices. */
typedef struct polytope {
    int vertex_count;
    int edge_count;
    int triangle_count;
    point vertices[RTK_MAX_HULL_VERTICES];
    int edges[3 * RTK_MAX_HULL_TRIANGLES / 2][2];
    point normals[RTK_MAX_HULL_TRIANGLES];
    double radius;
} polytope;

point point_cross(point a, point b);

/* Measured from `origin`, in world axes. */
polytope polytope_of(const solid *s, rtk_fine3 origin);

/* The gap between their shadows on a direction from A to B, which need not be a unit. */
double polytope_gap_along(const polytope *a, const polytope *b, point direction);

/* The distance between them, or minus the shortest move that parts them. */
double polytope_gap(const polytope *a, const polytope *b);

/* The signed distance from the surface to a point. */
double polytope_height(const polytope *p, point at);

typedef enum cloud_style {
    CLOUD_BALL,    /* on a sphere, so that every point is a vertex */
    CLOUD_GRAVEL,  /* throughout a cube */
    CLOUD_PRISM,   /* exactly flat faces with many corners */
    CLOUD_SLANTED, /* a prism whose faces rounding has roughened */
    CLOUD_LATTICE, /* repeated points, and points within edges and faces */
    CLOUD_STYLES
} cloud_style;

/* Fills in `count` points, at least 8, that reach about `size` from some place near the origin. */
void roll_cloud(dice *d, cloud_style style, double size, rtk_vec3 *points, uint32_t count);

/* Release it afterwards. */
rtk_baked *bake_points(const rtk_vec3 *points, uint32_t count);

/* At the origin. */
solid hull_solid(const rtk_baked *hull, point scale);

#endif
