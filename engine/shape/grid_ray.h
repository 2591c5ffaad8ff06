/* Rays against the boxes of a grid, by the slab method. */
#ifndef RETICK_ENGINE_SHAPE_GRID_RAY_H
#define RETICK_ENGINE_SHAPE_GRID_RAY_H

#include "engine/shape/ray.h"
#include "engine/shape/shape.h"

/* In a geometry's own frame, and not scaled. No cell is much larger than the geometry. */
typedef struct cell_grid {
    rtk_vec3 origin; /* the least corner of the geometry's bounds */
    rtk_vec3 cell_size;
} cell_grid;

/* The ray must meet whatever lies within `thickness` of it on each axis. */
void rtk_aim_grid_ray(const solid *s, const cell_grid *grid, const local_ray *ray, triple thickness,
                      grid_ray *aimed);

/* At most the distance at which the ray enters a box; INT64_MAX if it surely does not. The box is
 * given by its nearest and its furthest cell on each axis. */
static ALWAYS_INLINE int64_t entry_between(const grid_ray *ray, triple nearest, triple furthest) {
    int64_t enter = 0;
    int64_t leave = INT64_MAX;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        enter = max64(enter, ray->enter[axis] + nearest.at[axis] * ray->step[axis]);
        leave = min64(leave, ray->leave[axis] + furthest.at[axis] * ray->step[axis]);
    }
    return enter <= leave ? enter : INT64_MAX;
}

static inline bool runs_backward(const grid_ray *ray, int axis) {
    return ray->step[axis] < 0;
}

static ALWAYS_INLINE int64_t grid_ray_entry(const grid_ray *ray, const grid_box *box) {
    triple nearest;
    triple furthest;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        nearest.at[axis] = runs_backward(ray, axis) ? box->high[axis] : box->low[axis];
        furthest.at[axis] = runs_backward(ray, axis) ? box->low[axis] : box->high[axis];
    }
    return entry_between(ray, nearest, furthest);
}

#endif
