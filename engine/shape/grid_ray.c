#include "engine/shape/grid_ray.h"

enum {
    /* A ray that runs along an axis's planes is tilted this much, so that distances fit. */
    LEAST_RATE = 4,

    /* More than the tilt and the rounding of lengths can move a ray within one problem. */
    DRIFT = 1 << (SPAN_BITS + 4 - UNIT_BITS),

    PRODUCT_BITS = 2 * FIX16_BITS, /* of a coordinate times a scale */
};

static triple triple_of_fix16(rtk_vec3 v) {
    return (triple){{v.x, v.y, v.z}};
}

void rtk_aim_grid_ray(const solid *s, const cell_grid *grid, const local_ray *ray, triple thickness,
                      grid_ray *aimed) {
    const int to_ray = PRODUCT_BITS - FINE_BITS + ray->shift;
    const triple origin = triple_of_fix16(grid->origin);
    const triple cell_size = triple_of_fix16(grid->cell_size);
    const triple scale = triple_of_fix16(s->scale);
    const triple middle = triple_from_fine(rtk_solid_middle(s), ray->shift);

    /* A scaled vertex is rounded, and so may lie just outside its cell. */
    const int64_t margin = (fine_from_fix16(1) >> ray->shift) + DRIFT;
    for (int axis = 0; axis < 3; axis++) {
        int64_t speed = max64(abs64(ray->direction.at[axis]), LEAST_RATE);
        int64_t rate = signed_like(speed, ray->direction.at[axis]);
        int64_t first_plane = (origin.at[axis] * scale.at[axis] >> to_ray) - middle.at[axis];
        int64_t start = over_unit(first_plane - ray->origin.at[axis], rate);
        int64_t step = rtk_mul_div(cell_size.at[axis] * scale.at[axis], UNIT_ONE >> to_ray, rate);

        /* The step is rounded too, and is taken once for each cell. */
        int64_t slack = over_unit(thickness.at[axis] + margin, speed) + LAST_CELL;
        aimed->enter[axis] = start + min64(step, 0) - slack;
        aimed->leave[axis] = start + max64(step, 0) + slack;
        aimed->step[axis] = step;
    }
    aimed->length = ray->length;
    aimed->shift = ray->shift;
}
