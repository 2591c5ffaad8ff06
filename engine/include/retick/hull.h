/* Convex hulls. The hull of some points is the smallest convex solid that holds them all. Bake it
 * once, and put it on any body with rtk_baked_shape(). */
#ifndef RETICK_HULL_H
#define RETICK_HULL_H

#include <retick/baked.h>

#define RTK_MAX_HULL_VERTICES 64
#define RTK_MAX_HULL_TRIANGLES 124
#define RTK_MAX_HULL_POINTS 4194304 /* that one hull is baked from */

typedef struct rtk_hull_def {
    const rtk_vec3 *points; /* in any order; they may repeat, and may lie inside */
    uint32_t point_count;
    uint32_t max_vertices; /* 4 to RTK_MAX_HULL_VERTICES (that many) */
    uint64_t reserved[2];
} rtk_hull_def;

typedef struct rtk_hull_report {
    uint32_t vertex_count;

    /* How far the furthest point lies in front of a face. It is 0 unless the hull was reduced. */
    fix16_t shortfall;
    uint64_t reserved[2];
} rtk_hull_report;

/* No points, and the defaults given above. */
RTK_API rtk_hull_def rtk_hull_defaults(void);

/* Bakes the hull of the points, whose order makes no difference. A point that stands out by no more
 * than the rounding of its coordinates, 0.03 mm, makes no vertex. A hull that would have too many
 * vertices is reduced: it keeps those that stand out furthest.
 *
 * `allocator`, `report` and `error` may be null. RTK_BAD_GEOMETRY if the points are flat, which is
 * when a face would be within 1 mm of the centre of mass. RTK_BAD_SIZE if one is over 16,000 m from
 * that centre along an axis, and RTK_LIMIT_REACHED beyond RTK_MAX_HULL_POINTS. */
RTK_API rtk_status rtk_bake_hull(const rtk_hull_def *def, const rtk_allocator *allocator,
                                 rtk_baked **baked, rtk_hull_report *report, rtk_error *error);

/* Returns how many vertices a hull has, and writes the first `capacity`, unscaled. Any other
 * geometry has none. */
RTK_API uint32_t rtk_hull_vertices(const rtk_baked *hull, rtk_vec3 *vertices, uint32_t capacity);

/* The same for the triangles of its surface. Each is three indices of vertices, anticlockwise from
 * outside, and `capacity` counts triangles. */
RTK_API uint32_t rtk_hull_triangles(const rtk_baked *hull, uint32_t *indices, uint32_t capacity);

#endif
