/* A shape placed in the world. */
#ifndef RETICK_ENGINE_SOLID_H
#define RETICK_ENGINE_SOLID_H

#include "engine/state/records.h"

/* A box of `half` extents, rounded by `radius`. */
typedef struct solid {
    rtk_fine3 center;
    mat3 axes;
    rtk_vec3 half; /* (0, half height, 0) for a capsule, zero for a sphere */
    fix16_t radius;
    rtk_shape_kind kind;
} solid;

static inline bool is_centered(const shape_record *shape) {
    return fine3_is_zero(shape->cache.offset) && quat_is_identity(shape->cache.rotation);
}

/* Moves a solid from its body's pose to the shape's own. */
void rtk_offset_solid(const shape_record *shape, const motion_record *motion, solid *placed);

static ALWAYS_INLINE solid solid_of(const shape_record *shape, const motion_record *motion) {
    solid placed = {motion->center, motion->cache.axes, shape->half, shape->radius,
                    (rtk_shape_kind)shape->kind};
    if (!is_centered(shape)) {
        rtk_offset_solid(shape, motion, &placed);
    }
    return placed;
}

/* How far the solid extends along a world axis, given that component of each of its own axes. */
static inline rtk_fine solid_extent(const solid *s, unit x, unit y, unit z) {
    int64_t core = abs64(x) * s->half.x + abs64(y) * s->half.y + abs64(z) * s->half.z;
    return (core >> (UNIT_BITS + FIX16_BITS - FINE_BITS)) + fine_from_fix16(s->radius);
}

static ALWAYS_INLINE bounds solid_bounds(const solid *s) {
    const mat3 *m = &s->axes;
    rtk_fine3 half = {solid_extent(s, m->x.x, m->y.x, m->z.x),
                      solid_extent(s, m->x.y, m->y.y, m->z.y),
                      solid_extent(s, m->x.z, m->y.z, m->z.z)};
    return bounds_around(s->center, half);
}

#endif
