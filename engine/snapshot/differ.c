/* Where two worlds first differ. */
#include <retick/snapshot.h>

#include "engine/snapshot/field_path.h"
#include "engine/snapshot/inventory.h"
#include "engine/snapshot/walk.h"
#include "engine/world/world.h"

typedef struct part_pair {
    const uint8_t *a;
    const uint8_t *b;
} part_pair;

/* Moves `at` past the parts, if they are equal. Their counts are fields, so they then agree. */
static bool parts_differ(const record_part *part, part_pair *at, rtk_field_difference *difference) {
    if (rtk_fields_differ(&part->fields, at->a, at->b, difference)) {
        return true;
    }
    uint32_t count = item_count(part, at->a);
    at->a += part->fields.size;
    at->b += part->fields.size;
    for (uint32_t i = 0; i < count; i++) {
        if (!parts_differ(part->item, at, difference)) {
            continue;
        }
        if (difference != NULL) {
            rtk_path_prepend_index(difference, i);
            rtk_path_prepend_name(difference, part->items_name);
        }
        return true;
    }
    return false;
}

static bool records_differ(record_kind kind, part_pair records, rtk_field_difference *difference) {
    const record_description *description = rtk_describe(kind);
    if (records.a != NULL && records.b != NULL) {
        return description != NULL && parts_differ(&description->head, &records, difference);
    }
    if (difference != NULL) {
        *difference = records.a != NULL ? (rtk_field_difference){"", "present", "absent"}
                                        : (rtk_field_difference){"", "absent", "present"};
    }
    return true;
}

/* Lowers `first` to the first record of `own` that `other` lacks or has otherwise. */
static void find_first(const store *own, const store *other, record_name *first) {
    FOR_EACH_RECORD(at, own) {
        if (!name_precedes(at.name, *first)) {
            continue;
        }
        part_pair records = {at.record, store_find(other, at.name.kind, at.name.key)};
        if (records_differ(at.name.kind, records, NULL)) {
            *first = at.name;
        }
    }
}

static void describe(const store *a, const store *b, record_name name, rtk_difference *difference) {
    const rtk_field_difference *field = &difference->field;
    part_pair records = {store_find(a, name.kind, name.key), store_find(b, name.kind, name.key)};
    difference->found = records_differ(name.kind, records, &difference->field);
    difference->kind = name.kind;
    difference->key = name.key;
    snprintf(difference->message, sizeof difference->message, "%s%s%s is %s versus %s",
             rtk_record_label(name).text, field->path[0] != '\0' ? ": " : "", field->path, field->a,
             field->b);
}

bool rtk_worlds_differ(const rtk_world *a, const rtk_world *b, rtk_difference *difference) {
    record_name first = {RECORD_KINDS, 0};
    find_first(&a->records, &b->records, &first);
    find_first(&b->records, &a->records, &first);
    bool found = first.kind != RECORD_KINDS;
    if (difference != NULL) {
        *difference = (rtk_difference){.found = false};
        if (found) {
            describe(&a->records, &b->records, first, difference);
        }
    }
    return found;
}

static rtk_status open_snapshot(stored_world stored, const rtk_allocator *allocator,
                                rtk_world **world, rtk_error *error) {
    rtk_world_def def = rtk_world_defaults();
    if (allocator != NULL) {
        def.allocator = *allocator;
    }
    rtk_status status = rtk_world_create(&def, world);
    if (status != RTK_OK) {
        return report_status(error, status);
    }
    return rtk_snapshot_restore(*world, stored, error);
}

rtk_status rtk_snapshots_compare(stored_world a, stored_world b, const rtk_allocator *allocator,
                                 rtk_difference *difference, rtk_error *error) {
    if (difference == NULL) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_world *world_a = NULL;
    rtk_world *world_b = NULL;
    rtk_status status = open_snapshot(a, allocator, &world_a, error);
    if (status == RTK_OK) {
        status = open_snapshot(b, allocator, &world_b, error);
    }
    if (status == RTK_OK) {
        rtk_worlds_differ(world_a, world_b, difference);
    }
    rtk_world_destroy(world_a);
    rtk_world_destroy(world_b);
    return status;
}
