/* Visiting the records of a store. */
#ifndef RETICK_ENGINE_WALK_H
#define RETICK_ENGINE_WALK_H

#include "engine/snapshot/record_codec.h"

typedef struct record_cursor {
    record_name name;
    const void *record; /* null after the last */
    uint32_t slot;
} record_cursor;

static inline record_cursor record_from(const store *records, uint32_t kind, uint32_t slot) {
    for (; kind < RECORD_KINDS; kind++, slot = 0) {
        slot = bitset_next(&records->columns[kind].live, slot);
        if (slot != NO_SLOT) {
            record_name name = {(record_kind)kind, store_key(records, slot)};
            return (record_cursor){name, store_at(records, name.kind, slot), slot};
        }
    }
    return (record_cursor){.record = NULL};
}

/* In order of kind, but within a kind in no defined order. */
#define FOR_EACH_RECORD(at, records)                                                               \
    for (record_cursor at = record_from((records), 0, 0); (at).record != NULL;                     \
         (at) = record_from((records), (at).name.kind, (at).slot + 1))

static inline bool name_precedes(record_name a, record_name b) {
    return a.kind != b.kind ? a.kind < b.kind : a.key < b.key;
}

#endif
