/* The shortcuts that make a body, or change one thing about it. */
#include <retick/shortcuts.h>

#include "engine/world/edit.h"

static void put_enabled(body_record *body, const void *value) {
    body->enabled = *(const bool *)value;
}

rtk_status rtk_body_set_enabled(rtk_world *world, rtk_id id, bool enabled) {
    return rtk_change_body(world, id, put_enabled, &enabled);
}

static void put_filter(body_record *body, const void *value) {
    const rtk_filter *filter = value;
    for (shape_record *shape = body->shapes; shape < body->shapes + body->shape_count; shape++) {
        if (shape->kind != RTK_SHAPE_NONE) {
            shape->layers = filter->layers;
            shape->mask = filter->mask;
        }
    }
}

rtk_status rtk_body_set_filter(rtk_world *world, rtk_id id, uint32_t layers, uint32_t mask) {
    return rtk_change_body(world, id, put_filter, &(rtk_filter){.layers = layers, .mask = mask});
}

rtk_status rtk_body_spawn(rtk_world *world, rtk_body_type type, rtk_shape_def shape,
                          rtk_vec3 position, rtk_id *id) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.properties.mass = 0;
    def.pose.position = position;
    return rtk_body_create(world, &def, &shape, 1, id);
}
