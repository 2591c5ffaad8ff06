/* Where a body is, how it moves, and the forces on it. */
#include "engine/snapshot/descriptions.h"
#include "engine/world/motion.h"
#include "engine/world/world.h"

static const rtk_field motion_members[] = {
    RTK_FIELD(motion_record, flags, RTK_FIELD_U8),
    RTK_FIELD(motion_record, unused, RTK_FIELD_U8),
    RTK_FIELD(motion_record, frames_to_target, RTK_FIELD_U16),
    RTK_FIELD(motion_record, contact_count, RTK_FIELD_U16),
    RTK_FIELD(motion_record, still_substeps, RTK_FIELD_U16),
    RTK_FIELD(motion_record, teleports, RTK_FIELD_U32),
    RTK_FIELD(motion_record, spare, RTK_FIELD_U32),
    RTK_FIELD(motion_record, center, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, rotation, RTK_FIELD_FINE_QUAT),
    RTK_FIELD(motion_record, velocity, RTK_FIELD_FINE3),
    RTK_FIELD(motion_record, spin, RTK_FIELD_FINE3),
};

static const rtk_field forces_members[] = {
    RTK_FIELD(forces_record, acceleration, RTK_FIELD_FINE3),
    RTK_FIELD(forces_record, angular_acceleration, RTK_FIELD_FINE3),
};

static record_fault check_forces_on(const body_record *body, const forces_record *forces) {
    if (body == NULL) {
        return damaged("there is no such body");
    }
    if (forces == NULL) {
        return no_fault();
    }
    if (body->type != RTK_BODY_DYNAMIC) {
        return damaged("it has an acceleration, but the body is not dynamic");
    }
    bool bounded = fine3_within(forces->acceleration, MAX_ACCELERATION) &&
                   fine3_within(forces->angular_acceleration, MAX_ACCELERATION);
    return bounded ? no_fault() : damaged("its acceleration is too large");
}

static record_fault check_forces(const store *records, uint64_t key, void *record) {
    return check_forces_on(store_find(records, RECORD_BODY, key), record);
}

static uint32_t count_contacts(const void *part) {
    const motion_record *motion = part;
    return motion->contact_count;
}

static record_fault check_envelope(motion_record *motion, const body_record *body) {
    if (motion->flags > (MOTION_ASLEEP | MOTION_WOKEN | MOTION_TARGETED) || motion->unused != 0 ||
        motion->spare != 0) {
        return too_new("it has flags that this version does not know");
    }
    if (!rtk_is_unit_rotation(motion->rotation)) {
        return damaged("its rotation is not a unit quaternion");
    }
    /* The limits of spin are about the body's own axes. */
    motion->cache.axes = mat3_from_quat(motion->rotation);
    rtk_status status = rtk_check_motion(motion, body);
    return status == RTK_WRONG_BODY_TYPE ? damaged("it moves, but the body is static")
                                         : fault_of(status);
}

/* The cache allows for the forces, which are of a later kind, and so have yet to be checked. */
static record_fault check_contents(const store *records, uint64_t key, const body_record *body,
                                   const forces_record *forces, motion_record *motion) {
    record_fault fault = check_forces_on(body, forces);
    if (fault.status == RTK_OK) {
        fault = check_envelope(motion, body);
    }
    if (fault.status == RTK_OK) {
        fault = rtk_check_contacts(key, motion);
    }
    if (fault.status == RTK_OK) {
        rtk_motion_derive(motion, forces, body, store_find(records, RECORD_SETTINGS, 0));
    }
    return fault;
}

static record_fault check_motion(const store *records, uint64_t key, void *record) {
    if (count_contacts(record) > 0 && store_find(records, RECORD_MANIFOLDS, key) == NULL) {
        return damaged("its contacts have no manifolds");
    }
    return check_contents(records, key, store_find(records, RECORD_BODY, key),
                          store_find(records, RECORD_FORCES, key), record);
}

static record_fault check_retired_motion(const store *records, uint64_t key, void *record) {
    return check_contents(records, key, store_find(records, RECORD_RETIRED_BODY, key), NULL,
                          record);
}

static void drop_contacts(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    motion_record *motion = record;
    motion->contact_count = 0;
    motion->spare = 0;
}

/* A sleeping body with no contacts would not notice that its support has gone. */
static void drop_contacts_and_wake(const store *records, uint64_t key, void *record) {
    drop_contacts(records, key, record);
    const body_record *body = store_find(records, RECORD_BODY, key);
    motion_record *motion = record;
    if (body != NULL && is_free(body) && is_asleep(motion)) {
        motion->flags = (uint8_t)((motion->flags & ~MOTION_ASLEEP) | MOTION_WOKEN);
        motion->still_substeps = 0;
    }
}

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
    .first_revision_size = sizeof(motion_record) - sizeof(motion_cache),
};

const record_description rtk_retired_motion_description = {
    .name = "retired_motion",
    .key_name = "body",
    .head = MOTION_PART,
    .check = check_retired_motion,
    .drop_solver_state = drop_contacts,
    .items_are_solver_state = true,
    .first_revision_size = sizeof(motion_record) - sizeof(motion_cache),
};

const record_description rtk_forces_description = {
    .name = "forces",
    .key_name = "body",
    .head = {.fields = RTK_FIELDS(forces_record, forces_members)},
    .check = check_forces,
};
