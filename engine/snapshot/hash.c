/* The hash of a world, and of each of its records. */
#include <retick/snapshot.h>

#include "engine/snapshot/inventory.h"
#include "engine/snapshot/walk.h"
#include "engine/world/world.h"

uint64_t rtk_world_hash(rtk_world *world) {
    return rtk_store_hash(&world->records, rtk_record_hash);
}

uint64_t rtk_world_hash_from_scratch(const rtk_world *world) {
    uint64_t sum = 0;
    FOR_EACH_RECORD(at, &world->records) {
        sum += rtk_record_hash(at.name.kind, at.name.key, at.record);
    }
    return sum;
}

static bool info_precedes(const void *a, const void *b) {
    const record_info *first = a;
    const record_info *second = b;
    return name_precedes((record_name){(record_kind)first->kind, first->key},
                         (record_name){(record_kind)second->kind, second->key});
}

uint32_t rtk_world_records(const rtk_world *world, record_info *records, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        count += world->records.columns[kind].count;
    }
    if (records == NULL || count > capacity) {
        return count;
    }
    record_info *next = records;
    FOR_EACH_RECORD(at, &world->records) {
        uint64_t hash = rtk_record_hash(at.name.kind, at.name.key, at.record);
        *next++ = (record_info){at.name.key, hash, at.name.kind};
    }
    rtk_sort(records, count, sizeof *records, info_precedes);
    return count;
}
