/* A world's whole state: its hash, its snapshot, and where it differs from another's.
 *
 * The state is a set of records, each named by a kind and a key. They are ordered by kind, then by
 * key. Calls that only read see the past during rtk_world_visit(). The bytes are described in
 * docs/formats.md. */
#ifndef RETICK_SNAPSHOT_H
#define RETICK_SNAPSHOT_H

#include <retick/body.h>
#include <retick/fields.h>

/* The version of the snapshots that this release writes. It reads all earlier ones too. */
#define RTK_SNAPSHOT_FORMAT 1

typedef struct rtk_snapshot_info {
    uint32_t format;
    uint32_t revision; /* the writer's RTK_SIMULATION_REVISION */
    uint64_t frame;
    uint64_t hash; /* rtk_world_hash() of the world that wrote it */
    uint64_t reserved[4];
} rtk_snapshot_info;

/* Where two worlds first differ. For a record that only one of them has, the path is empty and the
 * values are "present" and "absent". */
typedef struct rtk_difference {
    bool found;
    uint32_t kind; /* of the record, as docs/formats.md numbers them */
    uint64_t key;  /* the id of the body or joint, where the record has one */
    rtk_field_difference field;
    char message[RTK_ERROR_CAPACITY]; /* such as "motion of body 7: center.y is 1.5 versus 1.25" */
    uint64_t reserved[2];
} rtk_difference;

/* A hash of the whole state, the same on every platform. It costs as much as has changed since the
 * last call, and remembers its work in the world, which is why that is not const. */
RTK_API uint64_t rtk_world_hash(rtk_world *world);

/* The same value from every record, which catches a change that went unrecorded. */
RTK_API uint64_t rtk_world_hash_from_scratch(const rtk_world *world);

/* Records only name baked geometry. This gives the geometry of a name if the world or its history
 * has it, and otherwise null. It is lent until the world changes. */
RTK_API const rtk_baked *rtk_world_find_baked(const rtk_world *world, rtk_content_name name);

/* The exact length of the snapshot that rtk_world_save() would write now. */
RTK_API size_t rtk_world_snapshot_size(const rtk_world *world);

/* Writes a snapshot, which holds each baked geometry once. Equal states give equal bytes. `size`,
 * which may be null, gets its length, also with RTK_BUFFER_TOO_SMALL. Borrows memory while it runs,
 * so may give RTK_NO_MEMORY. */
RTK_API rtk_status rtk_world_save(const rtk_world *world, void *buffer, size_t capacity,
                                  size_t *size);

/* Replaces the whole state of any world, settings included, then forgets its history marks and
 * clears its events. The data need not be trusted. On failure the world is unchanged:
 * RTK_FOREIGN_DATA, RTK_NEWER_FORMAT, RTK_TRUNCATED_DATA, RTK_DAMAGED_DATA, RTK_NO_MEMORY, or
 * RTK_BAD_STATE during a visit.
 *
 * A snapshot of another simulation revision loses its solver caches and has its bodies woken, so it
 * continues closely instead of exactly. */
RTK_API rtk_status rtk_world_restore(rtk_world *world, const void *data, size_t size,
                                     rtk_error *error);

/* Reads the header, and checks the length and the checksum, but not the records. Refuses data with
 * the same statuses as rtk_world_restore(). */
RTK_API rtk_status rtk_snapshot_inspect(const void *data, size_t size, rtk_snapshot_info *info,
                                        rtk_error *error);

/* Whether the states differ. `difference` may be null. */
RTK_API bool rtk_worlds_differ(const rtk_world *a, const rtk_world *b, rtk_difference *difference);

/* Checks every invariant of the records, and of all that is derived from them. RTK_DAMAGED_DATA
 * means a fault in Retick, or a stray write into its memory. May give RTK_NO_MEMORY. */
RTK_API rtk_status rtk_world_validate(const rtk_world *world, rtk_error *error);

#endif
