/* The start of a walk over a mesh or a height field: from a box in the world to the cells of the
 * geometry's grid. Every step rounds outward. */
#include "engine/shape/triangle_set.h"

/* A box in a solid's own axes, as fine lengths. */
typedef struct local_box {
    rtk_fine3 center; /* from the solid's */
    rtk_fine3 half;
} local_box;

static local_box into_axes(const solid *s, const bounds *box) {
    const int64_t half_step = INT64_C(1) << (FINE_BITS - BOUNDS_BITS - 1);
    rtk_fine3 low = fine3_times(vec3_widen(box->low), half_step);
    rtk_fine3 high = fine3_times(vec3_widen(box->high), half_step);
    local_box local = {fine3_sub(fine3_add(low, high), s->center), fine3_sub(high, low)};
    if (!is_turned(s)) {
        return local;
    }
    /* The axes are not quite at right angles, which tells far from the centre. */
    rtk_fine error = (solid_span(s) + fine3_largest(local.half)) >> (UNIT_BITS - 4);
    mat3 spread = mat3_abs(&s->axes);
    return (local_box){
        fine3_to_local(&s->axes, local.center),
        fine3_add(fine3_to_local(&spread, local.half), (rtk_fine3){error, error, error})};
}

/* A coordinate before its scale, moved `outward` (1 or -1) by more than any rounding. */
static fix16_t unscaled(rtk_fine coordinate, fix16_t scale, int64_t outward) {
    int64_t coarse = (coordinate >> (FINE_BITS - FIX16_BITS)) + 2 * outward;
    return saturate32(scale == RTK_ONE ? coarse : coarse * RTK_ONE / scale + outward);
}

static rtk_vec3 unscaled_point(rtk_fine3 point, rtk_vec3 scale, int64_t outward) {
    return (rtk_vec3){unscaled(point.x, scale.x, outward), unscaled(point.y, scale.y, outward),
                      unscaled(point.z, scale.z, outward)};
}

/* The cells between two distances from the grid's origin. False if there are none. */
static bool find_cells(int64_t from, int64_t to, fix16_t half, fix16_t cell_size, int axis,
                       grid_box *cells) {
    const int64_t extent = 2 * (int64_t)half;
    if (to < 0 || from > extent) {
        return false;
    }
    cells->low[axis] = (int16_t)min32((int32_t)max64(from, 0) / cell_size, LAST_CELL);
    cells->high[axis] = (int16_t)min32((int32_t)min64(to, extent) / cell_size, LAST_CELL);
    return true;
}

static void aim_path(const solid *s, const part_sweep *sweep, grid_ray *path) {
    local_box start = into_axes(s, &sweep->start);
    int shift = excess_bits(
        fine3_taxicab(start.center) + fine3_taxicab(start.half) + 2 * solid_span(s), SPAN_BITS);
    local_ray ray = {triple_from_fine(start.center, shift),
                     triple_of(mat3_to_local(&s->axes, sweep->direction)), shift, 0};
    rtk_aim_grid_ray(s, &set_of(s)->grid, &ray, triple_from_fine(start.half, shift), path);
}

bool rtk_start_triangle_walk(part_cursor *at) {
    const solid *s = at->shape;
    triangle_walk *walk = &at->walk;
    at->started = true;
    if (bounds_is_empty(at->box)) {
        return false;
    }
    local_box box = into_axes(s, at->box);
    rtk_fine3 center = fine3_add(box.center, rtk_solid_middle(s));
    walk->low = unscaled_point(fine3_sub(center, box.half), s->scale, -1);
    walk->high = unscaled_point(fine3_add(center, box.half), s->scale, 1);
    walk->scaled = is_scaled(s);
    walk->turned = is_turned(s);
    prepare_triangle(&at->triangle, s);
    at->part = &at->triangle;

    const cell_grid *grid = &set_of(s)->grid;
    const rtk_vec3 half = s->baked->half;
    rtk_fine3 from = side_between(grid->origin, walk->low);
    rtk_fine3 to = side_between(grid->origin, walk->high);
    if (!find_cells(from.x, to.x, half.x, grid->cell_size.x, 0, &walk->cells) ||
        !find_cells(from.y, to.y, half.y, grid->cell_size.y, 1, &walk->cells) ||
        !find_cells(from.z, to.z, half.z, grid->cell_size.z, 2, &walk->cells)) {
        return false;
    }
    if (at->sweep != NULL) {
        aim_path(s, at->sweep, &walk->path);
    }
    return true;
}
