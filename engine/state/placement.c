#include "engine/state/placement.h"

void rtk_offset_solid(const shape_record *shape, const rtk_fine_quat *rotation, solid *placed) {
    placed->center = fine3_add(placed->center, fine3_to_world(&placed->axes, shape->cache.offset));
    if (!quat_is_identity(shape->cache.rotation)) {
        placed->axes = mat3_from_quat(quat_multiply(*rotation, shape->cache.rotation));
    }
}
