/* Where a body is and how it moves. */
#include "engine/snapshot/descriptions.h"
#include "engine/world/world.h"

/* On each axis. A centre of mass may lie 100 m beyond an origin that is on the world's edge. */
#define CENTER_LIMIT ((rtk_fine)FINE_ONE * (RTK_WORLD_EXTENT + 256))
#define VELOCITY_LIMIT ((rtk_fine)FINE_ONE * 2 * RTK_MAX_SPEED)
#define SPIN_LIMIT ((rtk_fine)FINE_ONE << 18)
#define ACCELERATION_LIMIT ((rtk_fine)FINE_ONE << 20)

static const rtk_field motion_members[] = {
    RTK_FIELD(motion_record, flags, RTK_FIELD_U8),
    RTK_FIELD(motion_record, unused, RTK_FIELD_U8),
    RTK_FIELD(motion_record, frames_to_target, RTK_FIELD_U16),
    RTK_FIELD(motion_record, contact_count, RTK_FIELD_U16),
    RTK_FIELD(motion_record, still_substeps, RTK_FIELD_U16),
    RTK_FIELD(motion_record, teleports, RTK_FIELD_U32),
    RTK_FIELD(motion_record, point_count, RTK_FIELD_U32),
    RTK_FIELD(motion_record, center, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, rotation, RTK_FIELD_FINE_QUAT),
    RTK_FIELD(motion_record, velocity, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, spin, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, acceleration, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, angular_acceleration, RTK_FIELD_FINE3),
};

static uint32_t count_contacts(const void *part) {
    const motion_record *motion = part;
    return motion->contact_count;
}

static record_fault check_envelope(const motion_record *motion) {
    if (motion->flags > (MOTION_ASLEEP | MOTION_WOKEN | MOTION_TARGETED) || motion->unused != 0) {
        return too_new("it has flags that this version does not know");
    }
    if (!fine3_within(motion->center, CENTER_LIMIT)) {
        return damaged("it is outside the world");
    }
    if (!rtk_is_unit_rotation(motion->rotation)) {
        return damaged("its rotation is not a unit quaternion");
    }
    if (!fine3_within(motion->velocity, VELOCITY_LIMIT) ||
        !fine3_within(motion->spin, SPIN_LIMIT)) {
        return damaged("it moves too fast");
    }
    if (!fine3_within(motion->acceleration, ACCELERATION_LIMIT) ||
        !fine3_within(motion->angular_acceleration, ACCELERATION_LIMIT)) {
        return damaged("its acceleration is too large");
    }
    return no_fault();
}

static record_fault check_role(const motion_record *motion, const body_record *body) {
    if ((body->type == RTK_STATIC || !body->enabled) && !is_asleep(motion)) {
        return damaged("it is awake, but the body is static or disabled");
    }
    if (body->type == RTK_STATIC &&
        !(fine3_is_zero(motion->velocity) && fine3_is_zero(motion->spin))) {
        return damaged("it moves, but the body is static");
    }
    return no_fault();
}

static record_fault check_contents(const store *records, uint64_t key, const body_record *body,
                                   motion_record *motion) {
    if (body == NULL) {
        return damaged("there is no such body");
    }
    record_fault fault = check_envelope(motion);
    if (fault.status == RTK_OK) {
        fault = check_role(motion, body);
    }
    if (fault.status == RTK_OK) {
        fault = rtk_check_contacts(key, motion);
    }
    if (fault.status == RTK_OK) {
        rtk_motion_derive(motion, body, store_find(records, RECORD_SETTINGS, 0));
    }
    return fault;
}

static record_fault check_motion(const store *records, uint64_t key, void *record) {
    return check_contents(records, key, store_find(records, RECORD_BODY, key), record);
}

static record_fault check_retired_motion(const store *records, uint64_t key, void *record) {
    return check_contents(records, key, store_find(records, RECORD_RETIRED_BODY, key), record);
}

static void drop_contacts(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    motion_record *motion = record;
    motion->contact_count = 0;
    motion->point_count = 0;
}

/* A sleeping body with no contacts would not notice that its support has gone. */
static void drop_contacts_and_wake(const store *records, uint64_t key, void *record) {
    drop_contacts(records, key, record);
    const body_record *body = store_find(records, RECORD_BODY, key);
    motion_record *motion = record;
    if (body != NULL && body->type == RTK_DYNAMIC && body->enabled && is_asleep(motion)) {
        motion->flags = (uint8_t)((motion->flags & ~MOTION_ASLEEP) | MOTION_WOKEN);
        motion->still_substeps = 0;
    }
}

enum {
    MAX_OWNED_CONTACTS = MAX_CONTACTS * RTK_MAX_SHAPES
};

#define MOTION_PART                                                                                \
    {                                                                                              \
        RTK_FIELDS(motion_record, motion_members), &rtk_contact_part, "contacts", count_contacts,  \
            MAX_OWNED_CONTACTS                                                                     \
    }

const record_description rtk_motion_description = {
    .name = "motion",
    .key_name = "body",
    .head = MOTION_PART,
    .check = check_motion,
    .drop_solver_state = drop_contacts_and_wake,
    .items_are_solver_state = true,
};

const record_description rtk_retired_motion_description = {
    .name = "retired_motion",
    .key_name = "body",
    .head = MOTION_PART,
    .check = check_retired_motion,
    .drop_solver_state = drop_contacts,
    .items_are_solver_state = true,
};
