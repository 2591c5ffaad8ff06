/* A world's state record by record, for traces and desync reports. */
#ifndef RETICK_ENGINE_INVENTORY_H
#define RETICK_ENGINE_INVENTORY_H

#include "engine/snapshot/geometry.h"

typedef struct record_info {
    uint64_t key;  /* the id of the body or joint, where the record has one */
    uint64_t hash; /* the world's hash is the sum of these */
    uint32_t kind;
} record_info;

/* Returns how many records there are. If `capacity` holds them all, writes them in order. */
uint32_t rtk_world_records(const rtk_world *world, record_info *records, uint32_t capacity);

/* One word, such as "body", "motion" or "joint"; "unknown" for a kind that does not exist. */
const char *rtk_record_kind_name(uint32_t kind);

/* rtk_worlds_differ() for two snapshots. Fails as rtk_world_restore() does. */
rtk_status rtk_snapshots_compare(stored_world a, stored_world b, const rtk_allocator *allocator,
                                 rtk_difference *difference, rtk_error *error);

#endif
