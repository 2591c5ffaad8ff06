/* A body's properties and shapes. */
#include "engine/snapshot/descriptions.h"
#include "engine/world/world.h"

static const rtk_field name_members[] = {
    RTK_FIELD(rtk_content_name, low, RTK_FIELD_U64),
    RTK_FIELD(rtk_content_name, high, RTK_FIELD_U64),
};

static const rtk_fields name_fields = RTK_FIELDS(rtk_content_name, name_members);

static const rtk_field shape_members[] = {
    RTK_FIELD(shape_record, tag, RTK_FIELD_U64),
    RTK_FIELD(shape_record, half, RTK_FIELD_VEC3),
    RTK_FIELD(shape_record, radius, RTK_FIELD_FIX16),
    RTK_STRUCT_FIELD(shape_record, pose, &rtk_pose_fields),
    RTK_FIELD(shape_record, friction, RTK_FIELD_FIX16),
    RTK_FIELD(shape_record, restitution, RTK_FIELD_FIX16),
    RTK_FIELD(shape_record, rolling_resistance, RTK_FIELD_FIX16),
    RTK_FIELD(shape_record, density, RTK_FIELD_FIX16),
    RTK_FIELD(shape_record, layers, RTK_FIELD_U32),
    RTK_FIELD(shape_record, mask, RTK_FIELD_U32),
    RTK_FIELD(shape_record, kind, RTK_FIELD_U16),
    RTK_FIELD(shape_record, sensor, RTK_FIELD_U16),
    RTK_STRUCT_FIELD(shape_record, baked, &name_fields),
    RTK_FIELD(shape_record, rules.velocity, RTK_FIELD_VEC3),
    RTK_FIELD(shape_record, rules.solid_side, RTK_FIELD_VEC3),
    RTK_FIELD(shape_record, rules.material, RTK_FIELD_U64),
};

static const record_part shape_part = {.fields = RTK_FIELDS(shape_record, shape_members)};

static const rtk_field inertia_members[] = {
    RTK_FIELD(rtk_inertia, center, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_inertia, axes, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_inertia, radii, RTK_FIELD_VEC3),
};

static const rtk_fields inertia_fields = RTK_FIELDS(rtk_inertia, inertia_members);

static const rtk_field body_members[] = {
    RTK_FIELD(body_record, tag, RTK_FIELD_U64),
    RTK_FIELD(body_record, mass, RTK_FIELD_WIDE),
    RTK_STRUCT_FIELD(body_record, inertia, &inertia_fields),
    RTK_FIELD(body_record, linear_damping, RTK_FIELD_FIX16),
    RTK_FIELD(body_record, angular_damping, RTK_FIELD_FIX16),
    RTK_FIELD(body_record, gravity_scale, RTK_FIELD_FIX16),
    RTK_FIELD(body_record, owner, RTK_FIELD_I32),
    RTK_FIELD(body_record, shape_count, RTK_FIELD_U16),
    RTK_FIELD(body_record, type, RTK_FIELD_U8),
    RTK_FIELD(body_record, locks, RTK_FIELD_U8),
    RTK_FIELD(body_record, custom_inertia, RTK_FIELD_U8),
    RTK_FIELD(body_record, enabled, RTK_FIELD_U8),
    RTK_FIELD(body_record, can_sleep, RTK_FIELD_U16),
    RTK_FIELD(body_record, dominance, RTK_FIELD_I64),
};

static uint32_t count_shapes(const void *part) {
    const body_record *body = part;
    return body->shape_count;
}

static record_fault check_contents(const store *records, uint64_t id, body_record *body) {
    if (id == 0) {
        return damaged("0 is not an id");
    }
    static const shape_record removed = {.kind = RTK_SHAPE_NONE};
    for (shape_record *shape = body->shapes; shape < body->shapes + body->shape_count; shape++) {
        if (shape->kind != RTK_SHAPE_NONE && !is_public_kind(shape->kind)) {
            return too_new("it has a kind of shape that this version does not know");
        }
        if (shape->kind == RTK_SHAPE_NONE &&
            !rtk_fields_equal(&shape_part.fields, shape, &removed)) {
            return damaged("a removed shape is not blank");
        }
        shape->cache.baked = is_baked_kind(shape->kind)
                                 ? rtk_baked_set_find(&records->geometry, shape->baked)
                                 : NULL;
    }
    return fault_of(rtk_body_derive(body));
}

static record_fault check_body(const store *records, uint64_t key, void *record) {
    if (store_find(records, RECORD_MOTION, key) == NULL) {
        return damaged("it has no motion");
    }
    if (store_find(records, RECORD_JOINT, key) != NULL) {
        return damaged("a joint has the same id");
    }
    return check_contents(records, key, record);
}

static record_fault check_retired_body(const store *records, uint64_t key, void *record) {
    if (store_find(records, RECORD_RETIRED_MOTION, key) == NULL) {
        return damaged("it has no motion");
    }
    return check_contents(records, key, record);
}

#define BODY_PART                                                                                  \
    { RTK_FIELDS(body_record, body_members), &shape_part, "shapes", count_shapes, RTK_MAX_SHAPES }

const record_description rtk_body_description = {
    .name = "body",
    .key_name = "body",
    .head = BODY_PART,
    .check = check_body,
};

const record_description rtk_retired_body_description = {
    .name = "retired_body",
    .key_name = "body",
    .head = BODY_PART,
    .check = check_retired_body,
};
