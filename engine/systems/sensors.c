/* The sensors' part in a step. The tracker follows the bodies through each pass. At the end, the
 * events are the difference between what it knows and the records, which are then brought up to
 * date. */
#include "engine/systems/sensors.h"

#include <string.h>

#include "engine/systems/sensor_tracker.h"

enum {
    RUN_LENGTH = 32 /* of the overlaps that are compared at once */
};

static sensor_tracker *tracker_of(const rtk_world *world) {
    return world->system_memory[RECORD_SENSOR];
}

/* Until then the changes to bodies stay noted in the index. */
static bool has_sensors(const rtk_world *world) {
    return world->records.columns[RECORD_SENSOR].count > 0 ||
           bitset_next(&world->index.sensors, 0) != NO_SLOT;
}

static bool begin_step(rtk_world *world) {
    if (tracker_of(world) == NULL && has_sensors(world)) {
        world->system_memory[RECORD_SENSOR] =
            rtk_allocate(allocator_of(world), 1, sizeof(sensor_tracker));
        return tracker_of(world) != NULL;
    }
    if (tracker_of(world) != NULL) {
        tracker_of(world)->crossings.count = 0;
    }
    return true;
}

static bool follow_pass(rtk_world *world) {
    return !has_sensors(world) || rtk_track_sensors(tracker_of(world), world);
}

static bool emit(rtk_world *world, rtk_event_kind kind, uint32_t slot, sensor_overlap overlap) {
    rtk_event event = {.kind = kind,
                       .a = {.body = store_key(&world->records, slot), .shape = overlap.sensor},
                       .b = {.body = overlap.visitor, .shape = overlap.shape}};
    return rtk_emit(world, &event);
}

static overlap_span recorded(const rtk_world *world, uint32_t slot) {
    return span_of(store_at(&world->records, RECORD_SENSOR, slot));
}

static overlap_span tracked(const rtk_world *world, uint32_t slot) {
    const overlap_list *list = &tracker_of(world)->sightings.items[slot].overlaps;
    return (overlap_span){list->items, list->count};
}

/* What came and went within the step. Whatever stayed enters with the other differences. */
static bool report_crossings(rtk_world *world) {
    owned_list *crossings = &tracker_of(world)->crossings;
    rtk_sort_overlaps(crossings);
    for (uint32_t i = 0; i < crossings->count; i++) {
        owned_overlap crossing = crossings->items[i];
        if (!has_overlap(tracked(world, crossing.slot), crossing.overlap) &&
            !(emit(world, RTK_EVENT_SENSOR_ENTER, crossing.slot, crossing.overlap) &&
              emit(world, RTK_EVENT_SENSOR_EXIT, crossing.slot, crossing.overlap))) {
            return false;
        }
    }
    return true;
}

static void advance(overlap_span *span, uint32_t count) {
    span->items += count;
    span->count -= count;
}

/* Passes over what two spans start with in common. */
static void skip_common(overlap_span *a, overlap_span *b) {
    for (uint32_t run = RUN_LENGTH; run > 0; run /= RUN_LENGTH) {
        while (a->count >= run && b->count >= run &&
               memcmp(a->items, b->items, run * sizeof *a->items) == 0) {
            advance(a, run);
            advance(b, run);
        }
    }
}

static bool report_differences(rtk_world *world, uint32_t slot) {
    overlap_span before = recorded(world, slot);
    overlap_span now = tracked(world, slot);
    for (skip_common(&before, &now); before.count + now.count > 0; skip_common(&before, &now)) {
        bool enters =
            before.count == 0 || (now.count > 0 && overlap_precedes(now.items, before.items));
        overlap_span *ahead = enters ? &now : &before;
        if (!emit(world, enters ? RTK_EVENT_SENSOR_ENTER : RTK_EVENT_SENSOR_EXIT, slot,
                  *ahead->items)) {
            return false;
        }
        advance(ahead, 1);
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

static bool refresh_record(rtk_world *world, uint32_t slot) {
    uint32_t events = world->events.count;
    return report_differences(world, slot) &&
           (world->events.count == events ||
            write_record(world, store_key(&world->records, slot), tracked(world, slot)));
}

/* A record is also stale if a rewind or a restore has changed it. */
static bool end_step(rtk_world *world) {
    if (!has_sensors(world)) {
        return true;
    }
    bitset *stale = &tracker_of(world)->stale;
    bitset *rewritten = &world->records.columns[RECORD_SENSOR].unsynced;
    FOR_EACH_SLOT (slot, rewritten) {
        bitset_add(stale, slot);
    }
    if (!report_crossings(world)) {
        return false;
    }
    FOR_EACH_SLOT (slot, stale) {
        if (!refresh_record(world, slot)) {
            return false;
        }
        bitset_remove(stale, slot);
    }
    bitset_clear(rewritten);
    return true;
}

static void release(rtk_world *world) {
    if (tracker_of(world) != NULL) {
        rtk_tracker_release(tracker_of(world), allocator_of(world));
        rtk_release(allocator_of(world), tracker_of(world));
    }
}

/* A destroyed body's record stays, for the next step to report its exits. */
const world_system rtk_sensor_system = {
    .kind = RECORD_SENSOR,
    .description = &rtk_sensor_description,
    .stages =
        {[BEFORE_PASSES] = begin_step, [AFTER_EACH_PASS] = follow_pass, [AFTER_PASSES] = end_step},
    .release = release,
};
