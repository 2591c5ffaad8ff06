/* The public calls on the contact rules that a body's record holds. */
#include <retick/contact_rules.h>

#include "engine/world/edit.h"
#include "engine/world/surface.h"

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
    return status == RTK_OK ? rtk_change_body(world, id, put_rules, &given) : status;
}

static void put_dominance(body_record *body, const void *value) {
    body->dominance = *(const int32_t *)value;
}

rtk_status rtk_body_set_dominance(rtk_world *world, rtk_id id, int32_t dominance) {
    return rtk_change_body(world, id, put_dominance, &dominance);
}

rtk_status rtk_body_get_dominance(const rtk_world *world, rtk_id id, int32_t *dominance) {
    const body_entry *entry = find_body(world, id);
    if (entry == NULL || dominance == NULL) {
        return entry == NULL ? RTK_UNKNOWN_BODY : RTK_BAD_ARGUMENT;
    }
    *dominance = (int32_t)entry->body->dominance;
    return RTK_OK;
}
