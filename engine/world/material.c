/* The material of one part of a shape. */
#include "engine/shape/triangle_set.h"
#include "engine/world/world.h"

rtk_status rtk_world_get_material(const rtk_world *world, rtk_shape_ref ref,
                                  rtk_material *material) {
    if (world == NULL || material == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const body_entry *entry = find_body(world, ref.body);
    if (entry == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    const body_record *body = entry->body;
    if (ref.shape >= body->shape_count || body->shapes[ref.shape].kind == RTK_SHAPE_NONE) {
        return RTK_UNKNOWN_SHAPE;
    }
    const shape_record *shape = &body->shapes[ref.shape];
    if (!is_triangle_set(shape->kind)) {
        if (ref.part != 0) {
            return RTK_NOT_FOUND;
        }
        *material = (rtk_material){.friction = shape->friction, .restitution = shape->restitution};
        return RTK_OK;
    }
    rtk_triangle triangle;
    rtk_status status = rtk_baked_triangle(shape->cache.baked, ref.part, &triangle);
    if (status == RTK_OK) {
        *material =
            rtk_part_material(shape->cache.baked, ref.part, shape->friction, shape->restitution);
    }
    return status;
}
