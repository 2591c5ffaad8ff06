/* Reading a sensor record: for the game, and for snapshots. */
#include "engine/query/search.h"
#include "engine/systems/sensors.h"

uint32_t rtk_find_overlap(const sensor_overlap *overlaps, uint32_t count, sensor_overlap wanted) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (overlap_precedes(&overlaps[middle], &wanted)) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static rtk_shape_ref visitor_of(const rtk_world *world, const sensor_overlap *overlap) {
    const body_entry *entry = find_body(world, overlap->visitor);
    if (entry == NULL || overlap->shape >= entry->body->shape_count) {
        return (rtk_shape_ref){.body = overlap->visitor, .shape = overlap->shape};
    }
    return shape_ref_of(entry, overlap->shape);
}

rtk_status rtk_sensor_visitors(const rtk_world *world, rtk_id id, uint32_t sensor,
                               rtk_shape_ref *shapes, uint32_t capacity, uint32_t *count) {
    if (world == NULL || !is_buffer(shapes, capacity, count)) {
        return RTK_BAD_ARGUMENT;
    }
    const body_entry *entry = find_body(world, id);
    if (entry == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    if (sensor >= entry->body->shape_count || !entry->body->shapes[sensor].sensor) {
        return RTK_UNKNOWN_SHAPE;
    }
    const sensor_record *record = store_find(&world->records, RECORD_SENSOR, id);
    *count = 0;
    for (uint32_t i = 0; record != NULL && i < record->count; i++) {
        if (record->overlaps[i].sensor == sensor && (*count)++ < capacity) {
            shapes[*count - 1] = visitor_of(world, &record->overlaps[i]);
        }
    }
    return RTK_OK;
}

/* Either body may have been destroyed since the last step, so neither is looked up. */
static record_fault check_sensor(const store *records, uint64_t key, void *bytes) {
    (void)records;
    const sensor_record *record = bytes;
    if (key == 0 || record->count == 0 || record->unused != 0) {
        return damaged("it has no body, or no overlaps");
    }
    for (uint32_t i = 0; i < record->count; i++) {
        const sensor_overlap *overlap = &record->overlaps[i];
        if (overlap->visitor == 0 || overlap->visitor == key || overlap->sensor >= RTK_MAX_SHAPES ||
            overlap->shape >= RTK_MAX_SHAPES) {
            return damaged("an overlap names a body or shape that cannot be there");
        }
        if (i > 0 && !overlap_precedes(overlap - 1, overlap)) {
            return damaged("its overlaps are out of order");
        }
    }
    return no_fault();
}

static uint32_t count_overlaps(const void *record) {
    return ((const sensor_record *)record)->count;
}

static const rtk_field overlap_members[] = {
    RTK_FIELD(sensor_overlap, visitor, RTK_FIELD_ID),
    RTK_FIELD(sensor_overlap, sensor, RTK_FIELD_U32),
    RTK_FIELD(sensor_overlap, shape, RTK_FIELD_U32),
};
static const record_part overlap_part = {.fields = RTK_FIELDS(sensor_overlap, overlap_members)};

static const rtk_field sensor_members[] = {
    RTK_FIELD(sensor_record, count, RTK_FIELD_U32),
    RTK_FIELD(sensor_record, unused, RTK_FIELD_U32),
};

const record_description rtk_sensor_description = {
    .name = "sensor",
    .key_name = "body",
    .head = {.fields = RTK_FIELDS(sensor_record, sensor_members),
             .item = &overlap_part,
             .items_name = "overlaps",
             .count_items = count_overlaps,
             .max_items = MAX_OVERLAPS},
    .check = check_sensor,
};
