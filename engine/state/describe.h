/* How a kind of record describes itself. One description drives its hash, its place in a snapshot,
 * the report of a difference, and its validation. */
#ifndef RETICK_ENGINE_DESCRIBE_H
#define RETICK_ENGINE_DESCRIBE_H

#include <retick/fields.h>

#include "engine/state/store.h"

enum {
    MAX_PART_SIZE = 1024
};

/* A struct within a record. A record is one part, then the items that the part counts, each of
 * which is a part again.
 *
 * The table lists the members in the order of memory and with no gap, so that they can be taken as
 * one block. Only a `cache` or an `unused` may come before or after them. It has no RTK_FIELD_BOOL.
 * New members go last, and are zero where they are not in use. */
typedef struct record_part {
    rtk_fields fields;

    const struct record_part *item; /* null if nothing follows */
    const char *items_name;
    uint32_t (*count_items)(const void *part);
    uint32_t max_items;
} record_part;

/* What is wrong with a record. */
typedef struct record_fault {
    rtk_status status;
    const char *cause; /* such as "its rotation is not a unit quaternion" */
} record_fault;

typedef struct record_description {
    const char *name;     /* one word */
    const char *key_name; /* "body", "joint", ...; null if the key is always 0 */
    record_part head;

    /* Checks a record that nobody vouches for, and fills in its caches. Whatever passes must be
     * safe in a step and in every call. The record's size agrees with its counts. Records of
     * earlier kinds have passed; of the others only their presence may be used. */
    record_fault (*check)(const store *records, uint64_t key, void *record);

    /* Resets all that only the revision that wrote it can use, before `check`. May be null. */
    void (*drop_solver_state)(const store *records, uint64_t key, void *record);

    /* The items are such state too: they are not read, and `drop_solver_state` zeroes their count.
     */
    bool items_are_solver_state;

    /* So is the whole record: it is left out. */
    bool is_solver_state;

    /* If not 0: in revision 1, the head went on after this many bytes, with what is now a record of
     * its own. */
    uint32_t first_revision_size;
} record_description;

/* Null for a kind that this release does not know. */
const record_description *rtk_describe(uint32_t kind);

extern const rtk_fields rtk_pose_fields;

static inline record_fault no_fault(void) {
    return (record_fault){RTK_OK, NULL};
}

static inline record_fault damaged(const char *cause) {
    return (record_fault){RTK_DAMAGED_DATA, cause};
}

/* From the status of a call that checks the valid range. */
static inline record_fault fault_of(rtk_status status) {
    if (status == RTK_BAD_ARGUMENT) {
        return damaged("a type, switch, owner or limit has an impossible value");
    }
    return status == RTK_OK ? no_fault() : damaged(rtk_status_message(status));
}

/* For a value that a later release may give a meaning, such as a kind of shape or joint. */
static inline record_fault too_new(const char *cause) {
    return (record_fault){RTK_NEWER_FORMAT, cause};
}

/* For any components. They allow a relative error in length of about 2^-13 and 2^-21. */
bool rtk_is_unit_vector(vec3 v);
bool rtk_is_unit_rotation(rtk_fine_quat q);

#endif
