/* The public calls on the contact rules that a body's record holds, and the shortcuts that change
 * one thing about a body. */
#include <string.h>

#include <retick/contact_rules.h>
#include <retick/shortcuts.h>

#include "engine/world/edit.h"
#include "engine/world/surface.h"

/* Changes a copy of a body's record. */
typedef void body_change(body_record *body, const void *value);

static rtk_status change_body(rtk_world *world, rtk_id id, body_change *apply, const void *value) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    const body_record *old = body_at(world, slot)->body;
    transaction work = rtk_begin(world);
    body_record *body = rtk_edit(world, RECORD_BODY, id, block_size(old));
    if (body == NULL) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    apply(body, value);
    /* A game may say the same in every frame, and that must not keep bodies awake. */
    bool same = memcmp(body, old, block_size(old)) == 0;
    return rtk_finish(world, work, same ? RTK_OK : rtk_redefine(world, slot, body));
}

rtk_status rtk_body_get_surface(const rtk_world *world, rtk_id id, uint32_t shape,
                                rtk_surface *surface) {
    uint32_t slot = 0;
    rtk_status status =
        surface != NULL ? rtk_find_shape(world, id, shape, &slot) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        const shape_record *record = &body_at(world, slot)->body->shapes[shape];
        *surface = (rtk_surface){.velocity = record->rules.velocity,
                                 .solid_side = record->rules.solid_side,
                                 .one_way = is_one_way(record),
                                 .material = (uint32_t)record->rules.material};
    }
    return status;
}

typedef struct rules_of_shape {
    shape_rules rules;
    uint32_t shape;
} rules_of_shape;

static void put_rules(body_record *body, const void *value) {
    const rules_of_shape *given = value;
    body->shapes[given->shape].rules = given->rules;
}

rtk_status rtk_body_set_surface(rtk_world *world, rtk_id id, uint32_t shape,
                                const rtk_surface *surface) {
    if (surface == NULL || !reserved_is_zero(surface)) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_vec3 side = surface->one_way ? surface->solid_side : (rtk_vec3){0, 0, 0};
    if (surface->one_way && (side.x | side.y | side.z) == 0) {
        return RTK_BAD_DIRECTION;
    }
    rules_of_shape given = {{surface->velocity, side, surface->material}, shape};
    uint32_t slot = 0;
    rtk_status status = rtk_find_shape(world, id, shape, &slot);
    return status == RTK_OK ? change_body(world, id, put_rules, &given) : status;
}

static void put_dominance(body_record *body, const void *value) {
    body->dominance = *(const int32_t *)value;
}

rtk_status rtk_body_set_dominance(rtk_world *world, rtk_id id, int32_t dominance) {
    return change_body(world, id, put_dominance, &dominance);
}

rtk_status rtk_body_get_dominance(const rtk_world *world, rtk_id id, int32_t *dominance) {
    const body_entry *entry = find_body(world, id);
    if (entry == NULL || dominance == NULL) {
        return entry == NULL ? RTK_UNKNOWN_BODY : RTK_BAD_ARGUMENT;
    }
    *dominance = (int32_t)entry->body->dominance;
    return RTK_OK;
}

static void put_enabled(body_record *body, const void *value) {
    body->enabled = *(const bool *)value;
}

rtk_status rtk_body_set_enabled(rtk_world *world, rtk_id id, bool enabled) {
    return change_body(world, id, put_enabled, &enabled);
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
    return change_body(world, id, put_filter, &(rtk_filter){.layers = layers, .mask = mask});
}

rtk_status rtk_body_spawn(rtk_world *world, rtk_body_type type, rtk_shape_def shape,
                          rtk_vec3 position, rtk_id *id) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.properties.mass = 0;
    def.pose.position = position;
    return rtk_body_create(world, &def, &shape, 1, id);
}
