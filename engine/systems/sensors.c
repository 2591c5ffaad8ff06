/* The records are a function of the bodies, but only sensors near a change are looked at again. A
 * tree of the sensors finds those from where each changed body is now and where it was last seen.
 * A rewind or a restore is a change like any other. */
#include "engine/systems/sensors.h"

#include <string.h>

#include "engine/query/search.h"

typedef struct sighting {
    bounds reach;
    bool placed;    /* the body was there to be met */
    bool is_sensor; /* it is in the tree */
} sighting;

typedef struct sensor_scratch {
    tree sensors;
    ARRAY(sighting) sightings; /* by slot */
    bitset stale;              /* the slots whose sensor record may be wrong */
    ARRAY(sensor_overlap) overlaps;
} sensor_scratch;

typedef struct survey {
    rtk_world *world;
    const body_entry *owner;
    solid sensor;
    uint32_t index;
    bool complete;
} survey;

static sensor_scratch *scratch_of(const rtk_world *world) {
    return world->system_memory[RECORD_SENSOR];
}

static bool reserve_scratch(rtk_world *world) {
    const rtk_allocator *allocator = allocator_of(world);
    if (scratch_of(world) == NULL) {
        world->system_memory[RECORD_SENSOR] = rtk_allocate(allocator, 1, sizeof(sensor_scratch));
    }
    sensor_scratch *scratch = scratch_of(world);
    uint32_t slots = world->records.slots.count;
    return scratch != NULL && rtk_tree_reserve(&scratch->sensors, allocator, slots) &&
           array_reserve(allocator, &scratch->sightings, slots) &&
           bitset_reserve(&scratch->stale, allocator, slots);
}

static bool mark_stale(void *stale, uint32_t slot) {
    bitset_add(stale, slot);
    return true;
}

static sighting sight(const rtk_world *world, uint32_t slot) {
    if (store_at(&world->records, RECORD_BODY, slot) == NULL || !body_at(world, slot)->placed) {
        return (sighting){BOUNDS_EMPTY, false, false};
    }
    return (sighting){body_at(world, slot)->reach, true, bitset_has(&world->index.sensors, slot)};
}

static void mark_near(sensor_scratch *scratch, const sighting *seen) {
    if (seen->placed) {
        rtk_tree_query(&scratch->sensors, &seen->reach, mark_stale, &scratch->stale);
    }
}

/* A sensor that has changed too may not be in its place yet, but it is stale anyway. */
static void notice_change(rtk_world *world, uint32_t slot) {
    sensor_scratch *scratch = scratch_of(world);
    sighting *before = &scratch->sightings.items[slot];
    sighting now = sight(world, slot);
    mark_near(scratch, before);
    mark_near(scratch, &now);
    if (now.is_sensor) {
        rtk_tree_place(&scratch->sensors, slot, &now.reach);
    } else if (before->is_sensor) {
        rtk_tree_remove(&scratch->sensors, slot);
    }
    if (now.is_sensor || store_at(&world->records, RECORD_SENSOR, slot) != NULL) {
        bitset_add(&scratch->stale, slot);
    }
    *before = now;
}

static bool consider_visitor(void *context, const found_part *shape) {
    survey *found = context;
    bool both_static =
        found->owner->type == RTK_BODY_STATIC && shape->entry->type == RTK_BODY_STATIC;
    if (!both_static && rtk_solids_overlap(&found->sensor, &shape->solid)) {
        sensor_scratch *scratch = scratch_of(found->world);
        sensor_overlap overlap = {shape->entry->id, found->index, shape->shape};
        found->complete = found->complete && scratch->overlaps.count < MAX_OVERLAPS &&
                          array_push(allocator_of(found->world), &scratch->overlaps, overlap);
        return false;
    }
    return true;
}

/* Lists the overlaps of a body's sensors in the scratch. False if memory runs out. */
static bool find_overlaps(rtk_world *world, uint32_t slot) {
    sensor_scratch *scratch = scratch_of(world);
    scratch->overlaps.count = 0;
    if (!scratch->sightings.items[slot].is_sensor) {
        return true;
    }
    survey found = {.world = world, .owner = body_at(world, slot), .complete = true};
    for (found.index = 0; found.index < found.owner->body->shape_count; found.index++) {
        const shape_record *shape = &found.owner->body->shapes[found.index];
        if (shape->sensor) {
            found.sensor = solid_of(shape, found.owner->motion);
            bounds box = solid_bounds(&found.sensor);
            rtk_filter filter = filter_of(found.owner->id, shape);
            rtk_search_box(world, &box, &filter, consider_visitor, &found);
        }
    }
    rtk_sort(scratch->overlaps.items, scratch->overlaps.count, sizeof(sensor_overlap),
             overlap_precedes);
    return found.complete;
}

typedef struct overlap_span {
    const sensor_overlap *items;
    uint32_t count;
} overlap_span;

static overlap_span span_of(const sensor_record *record) {
    return record != NULL ? (overlap_span){record->overlaps, record->count}
                          : (overlap_span){NULL, 0};
}

/* Emits an event for each of `these` that is not among `others`. */
static bool emit_difference(rtk_world *world, rtk_event_kind kind, rtk_id owner, overlap_span these,
                            overlap_span others) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < these.count; i++) {
        const sensor_overlap *overlap = &these.items[i];
        while (next < others.count && overlap_precedes(&others.items[next], overlap)) {
            next++;
        }
        if (next < others.count && !overlap_precedes(overlap, &others.items[next])) {
            continue;
        }
        rtk_event event = {.kind = kind,
                           .a = {.body = owner, .shape = overlap->sensor},
                           .b = {.body = overlap->visitor, .shape = overlap->shape}};
        if (!rtk_emit(world, &event)) {
            return false;
        }
    }
    return true;
}

static bool write_record(rtk_world *world, rtk_id owner, overlap_span overlaps) {
    if (overlaps.count == 0) {
        return rtk_store_remove(&world->records, RECORD_SENSOR, owner);
    }
    size_t size = overlaps.count * sizeof *overlaps.items;
    sensor_record *record = rtk_edit(world, RECORD_SENSOR, owner, sizeof *record + size);
    if (record != NULL) {
        record->count = overlaps.count;
        memcpy(record->overlaps, overlaps.items, size);
    }
    return record != NULL;
}

static bool refresh(rtk_world *world, uint32_t slot) {
    if (!find_overlaps(world, slot)) {
        return false;
    }
    overlap_span before = span_of(store_at(&world->records, RECORD_SENSOR, slot));
    overlap_span now = {scratch_of(world)->overlaps.items, scratch_of(world)->overlaps.count};
    if (before.count == now.count &&
        (now.count == 0 || memcmp(before.items, now.items, now.count * sizeof *now.items) == 0)) {
        return true;
    }
    rtk_id owner = store_key(&world->records, slot);
    return emit_difference(world, RTK_EVENT_SENSOR_ENTER, owner, now, before) &&
           emit_difference(world, RTK_EVENT_SENSOR_EXIT, owner, before, now) &&
           write_record(world, owner, now);
}

static bool update_sensors(rtk_world *world) {
    if (world->records.columns[RECORD_SENSOR].count == 0 &&
        bitset_next(&world->index.sensors, 0) == NO_SLOT) {
        return true; /* the changes stay noted for when there is a sensor */
    }
    if (!reserve_scratch(world)) {
        return false;
    }
    FOR_EACH_SLOT (slot, &world->index.unsensed) {
        notice_change(world, slot);
    }
    bitset_clear(&world->index.unsensed);
    FOR_EACH_SLOT (slot, &scratch_of(world)->stale) {
        if (!refresh(world, slot)) {
            return false;
        }
        bitset_remove(&scratch_of(world)->stale, slot);
    }
    return true;
}

static void release_scratch(rtk_world *world) {
    sensor_scratch *scratch = scratch_of(world);
    if (scratch != NULL) {
        const rtk_allocator *allocator = allocator_of(world);
        rtk_tree_release(&scratch->sensors, allocator);
        rtk_release(allocator, scratch->sightings.items);
        rtk_release(allocator, scratch->stale.items);
        rtk_release(allocator, scratch->overlaps.items);
        rtk_release(allocator, scratch);
        world->system_memory[RECORD_SENSOR] = NULL;
    }
}

/* A destroyed body's record stays, for the next step to report its exits. */
const world_system rtk_sensor_system = {
    .kind = RECORD_SENSOR,
    .description = &rtk_sensor_description,
    .stages = {[AFTER_PASSES] = update_sensors},
    .release = release_scratch,
};
