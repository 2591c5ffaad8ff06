/* Helpers for an id_map that serves as a set, or as the index of an array. */
#ifndef RETICK_NET_REPLICA_ID_SET_H
#define RETICK_NET_REPLICA_ID_SET_H

#include <string.h>

#include "engine/base/id_map.h"

static inline bool set_has(const id_map *set, uint64_t id) {
    return rtk_id_map_find(set, id) != NO_SLOT;
}

/* False if memory runs out. */
static inline bool set_add(id_map *set, const rtk_allocator *allocator, uint64_t id) {
    return set_has(set, id) || rtk_id_map_insert(set, allocator, id, 0);
}

/* Keeps the memory. */
static inline void set_clear(id_map *set) {
    if (set->count > 0) {
        memset(set->buckets, 0, set->capacity * sizeof *set->buckets);
        set->count = 0;
    }
}

/* Follows the removal of an item from an array by moving the last one into its place. */
static inline void index_swap_remove(id_map *index, const rtk_allocator *allocator,
                                     uint64_t removed, uint64_t last) {
    uint32_t place = rtk_id_map_find(index, removed);
    rtk_id_map_remove(index, removed);
    if (last != removed) {
        rtk_id_map_remove(index, last);
        /* The map has just shrunk, so it need not grow. */
        (void)rtk_id_map_insert(index, allocator, last, place);
    }
}

#endif
