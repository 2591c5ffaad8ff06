#include "engine/collide/solid.h"

void rtk_offset_solid(const shape_record *shape, const motion_record *motion, solid *placed) {
    placed->center =
        fine3_add(motion->center, fine3_to_world(&motion->cache.axes, shape->cache.offset));
    if (!quat_is_identity(shape->cache.rotation)) {
        placed->axes = mat3_from_quat(quat_multiply(motion->rotation, shape->cache.rotation));
    }
}
