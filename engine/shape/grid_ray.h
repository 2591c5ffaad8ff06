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

/* At most the distance at which the ray enters a box; INT64_MAX if it surely does not. */
static ALWAYS_INLINE int64_t grid_ray_entry(const grid_ray *ray, const grid_box *box) {
    int64_t enter = 0;
    int64_t leave = INT64_MAX;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        int64_t at_low = ray->start[axis] + box->low[axis] * ray->step[axis];
        int64_t at_high = ray->start[axis] + (box->high[axis] + 1) * ray->step[axis];
        enter = max64(enter, min64(at_low, at_high) - ray->slack[axis]);
        leave = min64(leave, max64(at_low, at_high) + ray->slack[axis]);
    }
    return enter <= leave ? enter : INT64_MAX;
}

#endif
