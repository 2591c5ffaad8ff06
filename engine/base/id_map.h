/* A hash map from 64-bit keys to slots. */
#ifndef RETICK_ENGINE_BASE_ID_MAP_H
#define RETICK_ENGINE_BASE_ID_MAP_H

#include "engine/base/bitset.h"

typedef struct id_bucket {
    uint64_t key;
    uint32_t slot;
    uint32_t used;
} id_bucket;

/* All zero is an empty map. */
typedef struct id_map {
    id_bucket *buckets;
    uint32_t capacity; /* a power of two, and at least twice the count */
    uint32_t count;
} id_map;

/* NO_SLOT if the key is absent. */
uint32_t rtk_id_map_find(const id_map *map, uint64_t key);

/* The key must be absent. False if memory runs out. */
bool rtk_id_map_insert(id_map *map, const rtk_allocator *allocator, uint64_t key, uint32_t slot);

/* The key must be present. */
void rtk_id_map_move(id_map *map, uint64_t key, uint32_t slot);
void rtk_id_map_remove(id_map *map, uint64_t key);

#endif
