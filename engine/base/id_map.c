#include "engine/base/id_map.h"

enum {
    LEAST_BUCKETS = 64
};

static uint32_t home_of(const id_map *map, uint64_t key) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(((key ^ key >> 32) * golden_ratio) >> 32) & (map->capacity - 1);
}

/* The key's bucket, or the empty one where it would go. */
static uint32_t probe(const id_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->buckets[at].used && map->buckets[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return at;
}

static bool grow(id_map *map, const rtk_allocator *allocator) {
    id_map grown = {NULL, map->capacity == 0 ? LEAST_BUCKETS : 2 * map->capacity, map->count};
    grown.buckets = rtk_allocate(allocator, grown.capacity, sizeof(id_bucket));
    if (grown.buckets == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->buckets[i].used) {
            grown.buckets[probe(&grown, map->buckets[i].key)] = map->buckets[i];
        }
    }
    rtk_release(allocator, map->buckets);
    *map = grown;
    return true;
}

uint32_t rtk_id_map_find(const id_map *map, uint64_t key) {
    if (map->count == 0) {
        return NO_SLOT;
    }
    const id_bucket *bucket = &map->buckets[probe(map, key)];
    return bucket->used ? bucket->slot : NO_SLOT;
}

bool rtk_id_map_insert(id_map *map, const rtk_allocator *allocator, uint64_t key, uint32_t slot) {
    if (map->count >= map->capacity / 2 && !grow(map, allocator)) {
        return false;
    }
    map->buckets[probe(map, key)] = (id_bucket){key, slot, 1};
    map->count++;
    return true;
}

void rtk_id_map_move(id_map *map, uint64_t key, uint32_t slot) {
    map->buckets[probe(map, key)].slot = slot;
}

/* Moves later keys back into the gap, so that no probe ever ends early. */
void rtk_id_map_remove(id_map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t gap = probe(map, key);
    for (uint32_t at = (gap + 1) & mask; map->buckets[at].used; at = (at + 1) & mask) {
        uint32_t from_home = (at - home_of(map, map->buckets[at].key)) & mask;
        if (from_home >= ((at - gap) & mask)) {
            map->buckets[gap] = map->buckets[at];
            gap = at;
        }
    }
    map->buckets[gap].used = 0;
    map->count--;
}
