#include "engine/state/placement.h"

#include <string.h>

#include <retick/baked.h>

#include "engine/base/triple.h"

void rtk_store_dimensions(shape_record *shape, const solid *s) {
    shape->kind = (uint16_t)s->kind;
    shape->half = s->half;
    shape->radius = s->radius;
    if (is_baked_kind(s->kind)) {
        shape->half = s->scale;
        shape->baked = rtk_baked_name(s->baked);
        shape->cache.baked = s->baked;
    }
}

solid rtk_stored_solid(const shape_record *shape) {
    if (is_baked_kind(shape->kind)) {
        rtk_geometry geometry = rtk_baked_shape(shape->cache.baked, shape->half).geometry;
        return rtk_solid_from(&geometry);
    }
    return (solid){.axes = MAT3_IDENTITY,
                   .half = shape->half,
                   .radius = shape->radius,
                   .kind = (rtk_shape_kind)shape->kind};
}

void rtk_place_next_solid(shape_placer *placer, solid *placed, const shape_record *shape) {
    const motion_record *motion = placer->motion;
    if (memcmp(&shape->cache.rotation, &placer->rotation, sizeof placer->rotation) != 0) {
        placer->rotation = shape->cache.rotation;
        placer->axes = quat_is_identity(placer->rotation)
                           ? motion->cache.axes
                           : mat3_from_quat(quat_multiply(motion->rotation, placer->rotation));
    }
    const rtk_fine3 center =
        fine3_add(motion->center, offset_to_world(&motion->cache.axes, shape->cache.offset));
    put_solid_at(placed, shape, &center, &placer->axes);
}

void rtk_offset_solid(const shape_record *shape, const rtk_fine_quat *rotation, solid *placed) {
    if (!fine3_is_zero(shape->cache.offset)) {
        placed->center =
            fine3_add(placed->center, offset_to_world(&placed->axes, shape->cache.offset));
    }
    if (!quat_is_identity(shape->cache.rotation)) {
        placed->axes = mat3_from_quat(quat_multiply(*rotation, shape->cache.rotation));
    }
}
