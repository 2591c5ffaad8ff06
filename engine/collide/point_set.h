/* Gathers the points of manifolds that share a normal, and chooses among them. */
#ifndef RETICK_ENGINE_COLLIDE_POINT_SET_H
#define RETICK_ENGINE_COLLIDE_POINT_SET_H

#include "engine/collide/manifold.h"

typedef struct point_set {
    uint32_t count;
    vec3 normal;
    rtk_fine tolerance; /* points this close count as one */
    bool is_curved;     /* they are on triangles that bend away from one another */
    manifold_point points[8 * MAX_POINTS];
} point_set;

/* Leaves alone the room for points, which is large. */
static inline void begin_point_set(point_set *set, vec3 normal, rtk_fine tolerance) {
    set->count = 0;
    set->normal = normal;
    set->tolerance = tolerance;
    set->is_curved = false;
}

void rtk_add_point(point_set *set, const manifold_point *point);

/* The deepest point and those that span the most with it. */
void rtk_choose_points(const point_set *set, manifold *result);

#endif
