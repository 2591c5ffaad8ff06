/* The contacts that follow a motion. */
#include "engine/snapshot/descriptions.h"

enum {
    COARSE_BITS = 14,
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
    RTK_SCALED_FIELD(contact_point, impulse, RTK_FIELD_I32, FINE_BITS),
};

static const record_part point_part = {.fields = RTK_FIELDS(contact_point, point_members)};

static const rtk_field coarse_members[] = {
    RTK_SCALED_FIELD(coarse_quat, x, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, y, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, z, RTK_FIELD_I16, COARSE_BITS),
    RTK_SCALED_FIELD(coarse_quat, w, RTK_FIELD_I16, COARSE_BITS),
};

static const rtk_fields coarse_fields = RTK_FIELDS(coarse_quat, coarse_members);

static const rtk_field contact_members[] = {
    RTK_FIELD(contact_record, other, RTK_FIELD_ID),
    RTK_FIELD(contact_record, frozen_offset, RTK_FIELD_FINE3),
    RTK_STRUCT_FIELD(contact_record, frozen_a, &coarse_fields),
    RTK_STRUCT_FIELD(contact_record, frozen_b, &coarse_fields),
    RTK_FIELD(contact_record, stamp, RTK_FIELD_U32),
    RTK_FIELD(contact_record, shape_a, RTK_FIELD_U8),
    RTK_FIELD(contact_record, shape_b, RTK_FIELD_U8),
    RTK_FIELD(contact_record, point_count, RTK_FIELD_U8),
    RTK_FIELD(contact_record, flags, RTK_FIELD_U8),
    RTK_SCALED_FIELD(contact_record, normal, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, normal_a, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, share_a, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, friction, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, normal_b, RTK_FIELD_VEC3, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, restitution, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, twist_lever, RTK_FIELD_I32, ANCHOR_BITS),
    RTK_SCALED_FIELD(contact_record, twist_limit, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, roll_lever, RTK_FIELD_I32, ANCHOR_BITS),
    RTK_SCALED_FIELD(contact_record, roll_limit, RTK_FIELD_I32, UNIT_BITS),
    RTK_SCALED_FIELD(contact_record, friction_impulse, RTK_FIELD_VEC3, FINE_BITS),
    RTK_SCALED_FIELD(contact_record, twist_impulse, RTK_FIELD_I32, FINE_BITS),
    RTK_SCALED_FIELD(contact_record, roll_impulse, RTK_FIELD_VEC3, FINE_BITS),
};

static uint32_t count_points(const void *part) {
    const contact_record *contact = part;
    return contact->point_count;
}

const record_part rtk_contact_part = {
    .fields = RTK_FIELDS(contact_record, contact_members),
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

static bool has_sound_geometry(const contact_record *contact) {
    return fine3_within(contact->frozen_offset, MAX_OFFSET) &&
           is_coarse_rotation(contact->frozen_a) && is_coarse_rotation(contact->frozen_b) &&
           rtk_is_unit_vector(contact->normal) && is_local_normal(contact->normal_a) &&
           is_local_normal(contact->normal_b);
}

static bool has_sound_coefficients(const contact_record *contact) {
    return within(contact->share_a, 0, UNIT_ONE) && within(contact->friction, 0, MAX_FRICTION) &&
           within(contact->restitution, 0, UNIT_ONE) && contact->twist_lever >= 0 &&
           contact->twist_limit >= 0 && contact->roll_lever >= 0 && contact->roll_limit >= 0;
}

/* Anchors, separations and the impulses along the surface may be any 32 bits: what is done with
 * them wraps or saturates. */
static record_fault check_contact(uint64_t owner, const contact_record *contact) {
    if (contact->other == 0 || contact->other == owner) {
        return damaged("a contact has no other body");
    }
    if (contact->point_count == 0 || contact->flags > CONTACT_FLAGS) {
        return damaged("a contact has no points, or unknown flags");
    }
    if (!has_sound_geometry(contact)) {
        return damaged("a contact's normal or frozen pose is impossible");
    }
    if (!has_sound_coefficients(contact)) {
        return damaged("a contact's mass share, material or lever is out of range");
    }
    for (uint32_t i = 0; i < contact->point_count; i++) {
        if (!within(contact->points[i].impulse, 0, MAX_IMPULSE)) {
            return damaged("a contact's impulse is out of range");
        }
    }
    return no_fault();
}

static bool contact_precedes(const contact_record *a, const contact_record *b) {
    if (a->other != b->other) {
        return a->other < b->other;
    }
    return a->shape_a != b->shape_a ? a->shape_a < b->shape_a : a->shape_b < b->shape_b;
}

record_fault rtk_check_contacts(uint64_t owner, const motion_record *motion) {
    uint32_t points = 0;
    const contact_record *previous = NULL;
    const contact_record *contact = first_contact(motion);
    for (uint32_t i = 0; i < motion->contact_count; i++) {
        record_fault fault = check_contact(owner, contact);
        if (fault.status != RTK_OK) {
            return fault;
        }
        if (previous != NULL && !contact_precedes(previous, contact)) {
            return damaged("its contacts are repeated or out of order");
        }
        points += contact->point_count;
        previous = contact;
        contact = next_contact(contact);
    }
    return points == motion->point_count ? no_fault() : damaged("its count of points is wrong");
}
