/* The invariants of a world. */
#include "engine/snapshot/validate.h"

#include <retick/snapshot.h>

#include "engine/snapshot/walk.h"
#include "engine/world/world.h"

rtk_status rtk_check_counts(const store *records, const char *where, rtk_error *error) {
    if (store_find(records, RECORD_SETTINGS, 0) == NULL) {
        return fail_with(error, RTK_DAMAGED_DATA, "the %s lacks its settings", where);
    }
    if (records->columns[RECORD_BODY].count > RTK_MAX_BODIES ||
        records->columns[RECORD_JOINT].count > RTK_MAX_JOINTS) {
        return fail_with(error, RTK_DAMAGED_DATA, "the %s has too many bodies or joints", where);
    }
    return RTK_OK;
}

record_fault rtk_check_record(const store *records, record_name name, void *record) {
    const record_description *kind = rtk_describe(name.kind);
    if (kind->key_name == NULL && name.key != 0) {
        return damaged("its key is not 0");
    }
    return kind->check(records, name.key, record);
}

/* Passes over a part and its items, as far as they are there. */
static void skip_part(const record_part *part, byte_reader *record) {
    const uint8_t *bytes = read_span(record, part->fields.size);
    uint32_t count = bytes != NULL ? item_count(part, bytes) : 0;
    record->failed = record->failed || count > part->max_items;
    for (uint32_t i = 0; i < count && !record->failed; i++) {
        skip_part(part->item, record);
    }
}

/* The check runs on a copy, and must leave it as it was. */
static record_fault check_contents(const store *records, record_cursor at, record_buffer *scratch) {
    const record_description *kind = rtk_describe(at.name.kind);
    if (kind == NULL) {
        return damaged("that kind has no description");
    }
    byte_reader parts = reader_of(at.record, block_size(at.record));
    skip_part(&kind->head, &parts);
    if (!reader_finished(&parts)) {
        return damaged("its size does not agree with its counts");
    }
    scratch->size = 0;
    uint8_t *copy = rtk_record_extend(scratch, parts.size);
    if (copy == NULL) {
        return out_of_memory();
    }
    record_fault fault = rtk_check_record(records, at.name, memcpy(copy, at.record, parts.size));
    if (fault.status != RTK_OK) {
        return damaged(fault.cause);
    }
    return memcmp(copy, at.record, parts.size) == 0 ? no_fault() : damaged("its cache is stale");
}

static record_fault check_cell(const store *records, record_cursor at) {
    const column *of_kind = &records->columns[at.name.kind];
    if (rtk_id_map_find(&records->slot_of, at.name.key) != at.slot) {
        return damaged("its key leads to another slot");
    }
    if (!bitset_has(&of_kind->unhashed, at.slot) &&
        of_kind->hashes.items[at.slot] != rtk_record_hash(at.name.kind, at.name.key, at.record)) {
        return damaged("it changed without the store's knowledge");
    }
    return no_fault();
}

static record_fault check_body_entry(const rtk_world *world, record_cursor at) {
    const body_record *body = at.record;
    const motion_record *motion = store_at(&world->records, RECORD_MOTION, at.slot);
    const body_entry *entry = body_at(world, at.slot);
    if (entry->id != at.name.key || entry->body != body || entry->motion != motion ||
        entry->forces != store_at(&world->records, RECORD_FORCES, at.slot) ||
        entry->type != body->type) {
        return damaged("the index has another version of it");
    }
    if (memcmp(&entry->swept_bounds, &motion->cache.swept_bounds, sizeof entry->swept_bounds) !=
            0 ||
        entry->placed == bounds_is_empty(&entry->swept_bounds) ||
        (entry->placed && !bounds_contain(leaf_at(&world->index, at.slot), &entry->swept_bounds))) {
        return damaged("the index has it in the wrong place");
    }
    if (bitset_has(&world->index.awake, at.slot) == is_asleep(motion)) {
        return damaged("the index is wrong about whether it sleeps");
    }
    return no_fault();
}

static bool end_is_linked(const rtk_world *world, uint32_t end, rtk_id body) {
    const joint_end_entry *entry = &world->index.joint_ends.items[end];
    return entry->linked && entry->body == find_body_slot(world, body);
}

static record_fault check_index(const rtk_world *world, record_cursor at) {
    if (at.name.kind == RECORD_SETTINGS && world->index.settings != at.record) {
        return damaged("the index has another version of it");
    }
    if (at.name.kind == RECORD_JOINT) {
        const joint_link *link = at.record;
        if (!end_is_linked(world, 2 * at.slot, link->body_a) ||
            !end_is_linked(world, 2 * at.slot + 1, link->body_b)) {
            return damaged("the index does not link it to its bodies");
        }
    }
    return at.name.kind == RECORD_BODY ? check_body_entry(world, at) : no_fault();
}

static rtk_status check_records(const rtk_world *world, record_buffer *scratch, rtk_error *error) {
    FOR_EACH_RECORD(at, &world->records) {
        record_fault fault = check_contents(&world->records, at, scratch);
        if (fault.status == RTK_OK) {
            fault = check_cell(&world->records, at);
        }
        if (fault.status == RTK_OK) {
            fault = check_index(world, at);
        }
        if (fault.status != RTK_OK) {
            return rtk_report_fault(error, "world", at.name, fault);
        }
    }
    return RTK_OK;
}

static bool column_is_consistent(const column *of_kind) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < of_kind->versions.count; slot++) {
        bool present = of_kind->versions.items[slot] != NULL;
        if (present != bitset_has(&of_kind->live, slot)) {
            return false;
        }
        count += present ? 1 : 0;
    }
    return count == of_kind->count;
}

static bool tables_are_consistent(const rtk_world *world) {
    bool consistent = true;
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        consistent = consistent && column_is_consistent(&world->records.columns[kind]);
    }
    for (uint32_t slot = 0; slot < world->index.bodies.count; slot++) {
        const body_entry *entry = body_at(world, slot);
        bool listed = entry->body != NULL || entry->placed || bitset_has(&world->index.awake, slot);
        consistent = consistent && listed == (store_at(&world->records, RECORD_BODY, slot) != NULL);
    }
    return consistent;
}

rtk_status rtk_world_validate(const rtk_world *world, rtk_error *error) {
    if (world == NULL) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (!tables_are_consistent(world)) {
        return fail_with(error, RTK_DAMAGED_DATA, "the world's tables disagree on what exists");
    }
    rtk_status status = rtk_check_counts(&world->records, "world", error);
    if (status != RTK_OK) {
        return status;
    }
    record_buffer scratch = {.allocator = allocator_of(world)};
    status = check_records(world, &scratch, error);
    rtk_release(allocator_of(world), scratch.words.items);
    return status;
}
