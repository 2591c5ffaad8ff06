/* The contacts that follow a motion, and the record of their manifolds. */
#include "engine/snapshot/descriptions.h"

enum {
    COARSE_LIMIT = (1 << COARSE_BITS) + (1 << COARSE_BITS) / 256,
    MAX_IMPULSE = 1 << 30,
    MAX_FRICTION = 4 * UNIT_ONE,
};

/* Further than any two centres can be apart. */
#define MAX_OFFSET ((rtk_fine)FINE_ONE * 4 * RTK_WORLD_EXTENT)

static const rtk_field point_members[] = {
    RTK_SCALED_FIELD(contact_point, anchor_a, RTK_FIELD_VEC3, ANCHOR_BITS),
    RTK_SCALED_FIELD(contact_point, anchor_b, RTK_FIELD_VEC3, ANCHOR_BITS),
    RTK_SCALED_FIELD(contact_point, separation, RTK_FIELD_I32, SEPARATION_BITS),
};

static const record_part point_part = {.fields = RTK_FIELDS(contact_point, point_members)};

static const rtk_field coarse_members[] = {
    RTK_SCALED_FIELD(coarse_quat, x, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, y, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, z, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, w, RTK_FIELD_I16, COARSE_BITS),
};

static const rtk_fields coarse_fields = RTK_FIELDS(coarse_quat, coarse_members);

static const rtk_field manifold_members[] = {
    RTK_FIELD(manifold_record, frozen_offset, RTK_FIELD_FINE3),
    RTK_STRUCT_FIELD(manifold_record, frozen_a, &coarse_fields),
    RTK_STRUCT_FIELD(manifold_record, frozen_b, &coarse_fields),
    RTK_FIELD(manifold_record, stamp, RTK_FIELD_U32),
    RTK_FIELD(manifold_record, point_count, RTK_FIELD_U32),
    RTK_SCALED_FIELD(manifold_record, normal, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, normal_a, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, share_a, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, friction, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, normal_b, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, restitution, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, twist_lever, RTK_FIELD_I32, ANCHOR_BITS),
    RTK_SCALED_FIELD(manifold_record, twist_limit, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(manifold_record, roll_lever, RTK_FIELD_I32, ANCHOR_BITS),
    RTK_SCALED_FIELD(manifold_record, roll_limit, RTK_FIELD_I32, UNIT_BITS),
};

static uint32_t count_points(const void *part) {
    const manifold_record *record = part;
    return record->point_count;
}

static const record_part manifold_part = {
    .fields = RTK_FIELDS(manifold_record, manifold_members),
    .item = &point_part,
    .items_name = "points",
    .count_items = count_points,
    .max_items = MAX_POINTS,
};

static bool is_coarse_rotation(coarse_quat q) {
    return fine3_within((rtk_fine3){q.x, q.y, q.z}, COARSE_LIMIT) && abs64(q.w) <= COARSE_LIMIT;
}

/* A side that cannot turn needs no normal of its own. */
static bool is_local_normal(vec3 normal) {
    return fine3_is_zero(vec3_widen(normal)) || rtk_is_unit_vector(normal);
}

static bool has_sound_geometry(const manifold_record *record) {
    return fine3_within(record->frozen_offset, MAX_OFFSET) &&
           is_coarse_rotation(record->frozen_a) && is_coarse_rotation(record->frozen_b) &&
           rtk_is_unit_vector(record->normal) && is_local_normal(record->normal_a) &&
           is_local_normal(record->normal_b);
}

static bool has_sound_coefficients(const manifold_record *record) {
    return within(record->share_a, 0, UNIT_ONE) && within(record->friction, 0, MAX_FRICTION) &&
           within(record->restitution, 0, UNIT_ONE) && record->twist_lever >= 0 &&
           record->twist_limit >= 0 && record->roll_lever >= 0 && record->roll_limit >= 0;
}

/* Anchors and separations may be any 32 bits: what is done with them wraps or saturates. */
static record_fault check_manifold(const manifold_record *record, const contact_record *contact) {
    if (record->point_count == 0) {
        return damaged("a manifold has no points");
    }
    if (!has_sound_geometry(record)) {
        return damaged("a manifold's normal or frozen pose is impossible");
    }
    if (!has_sound_coefficients(record)) {
        return damaged("a manifold's mass share, material or lever is out of range");
    }
    for (uint32_t i = record->point_count; i < MAX_POINTS; i++) {
        if (contact->normal_impulses[i] != 0) {
            return damaged("a contact has an impulse where its manifold has no point");
        }
    }
    return no_fault();
}

static record_fault check_manifolds(const store *records, uint64_t key, void *record) {
    const manifold_list *list = record;
    const motion_record *motion = store_find(records, RECORD_MOTION, key);
    if (motion == NULL || motion->contact_count != list->count || list->count == 0) {
        return damaged("their count is not that of the body's contacts");
    }
    record_fault fault = no_fault();
    const manifold_record *each = first_manifold(list);
    for (uint32_t i = 0; i < list->count && fault.status == RTK_OK; i++) {
        fault = check_manifold(each, &contacts_of(motion)[i]);
        each = next_manifold(each);
    }
    return fault;
}

static const rtk_field list_members[] = {RTK_FIELD(manifold_list, count, RTK_FIELD_U32)};

static uint32_t count_manifolds(const void *part) {
    const manifold_list *list = part;
    return list->count;
}

const record_description rtk_manifolds_description = {
    .name = "manifolds",
    .key_name = "body",
    .head = {RTK_FIELDS(manifold_list, list_members), &manifold_part, "manifolds", count_manifolds,
             MAX_OWNED_CONTACTS},
    .check = check_manifolds,
    .is_solver_state = true,
};

static const rtk_field contact_members[] = {
    RTK_FIELD(contact_record, other, RTK_FIELD_ID),
    RTK_FIELD(contact_record, part, RTK_FIELD_U32),
    RTK_FIELD(contact_record, shape_a, RTK_FIELD_U8),
    RTK_FIELD(contact_record, shape_b, RTK_FIELD_U8),
    RTK_FIELD(contact_record, flags, RTK_FIELD_U16),
    RTK_SCALED_ARRAY_FIELD(contact_record, normal_impulses, RTK_FIELD_I32, FINE_BITS),
    RTK_SCALED_FIELD(contact_record, friction_impulse, RTK_FIELD_VEC3, FINE_BITS),
    RTK_SCALED_FIELD(contact_record, twist_impulse, RTK_FIELD_I32, FINE_BITS),
    RTK_SCALED_FIELD(contact_record, roll_impulse, RTK_FIELD_VEC3, FINE_BITS),
};

const record_part rtk_contact_part = {.fields = RTK_FIELDS(contact_record, contact_members)};

/* The impulses along the surface may be any 32 bits too. */
static record_fault check_contact(uint64_t owner, const contact_record *contact) {
    if (contact->other == 0 || contact->other == owner) {
        return damaged("a contact has no other body");
    }
    if ((contact->flags & ~(CONTACT_FLAGS | MAX_IMPULSE_SCALE << IMPULSE_SCALE_SHIFT)) != 0) {
        return damaged("a contact has unknown flags");
    }
    for (uint32_t i = 0; i < MAX_POINTS; i++) {
        if (!within(contact->normal_impulses[i], 0, MAX_IMPULSE)) {
            return damaged("a contact's impulse is out of range");
        }
    }
    return no_fault();
}

record_fault rtk_check_contacts(uint64_t owner, const motion_record *motion) {
    const contact_record *contacts = contacts_of(motion);
    record_fault fault = no_fault();
    for (uint32_t i = 0; i < motion->contact_count && fault.status == RTK_OK; i++) {
        bool in_order = i == 0 || compare_contact(&contacts[i - 1], key_of(&contacts[i])) < 0;
        fault = in_order ? check_contact(owner, &contacts[i])
                         : damaged("its contacts are repeated or out of order");
    }
    return fault;
}
