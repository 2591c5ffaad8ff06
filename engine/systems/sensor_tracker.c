/* A body that has changed is tested against the sensors near where it is and where it was, which a
 * tree of the sensors finds. Only a sensor that has itself changed tests all the bodies near it. */
#include "engine/systems/sensor_tracker.h"

#include <string.h>

#include "engine/collide/cast.h"

/* A sensor's body and a visitor. The search fills in one or the other. */
typedef struct encounter {
    sensor_tracker *tracker;
    const rtk_world *world;
    uint32_t sensor;  /* slot */
    uint32_t visitor; /* slot */
    rtk_id departed;  /* a body that the visitor's slot held before, or 0 */
    bool had_memory;
} encounter;

static bool senses(const body_entry *owner, const shape_record *sensor, const body_entry *visitor,
                   const shape_record *shape) {
    return sensor->sensor && is_solid(shape) && filters_agree(sensor, shape) && owner != visitor &&
           (owner->type != RTK_BODY_STATIC || visitor->type != RTK_BODY_STATIC);
}

static void note(encounter *e, owned_list *list, sensor_overlap overlap) {
    owned_overlap owned = {overlap, e->sensor};
    e->had_memory = e->had_memory && array_push(allocator_of(e->world), list, owned);
}

static bool overlaps_now(const encounter *e, const body_entry *visitor, sensor_overlap overlap) {
    const body_entry *owner = body_at(e->world, e->sensor);
    const shape_record *sensor = &owner->body->shapes[overlap.sensor];
    const shape_record *shape = &visitor->body->shapes[overlap.shape];
    if (!senses(owner, sensor, visitor, shape)) {
        return false;
    }
    solid a = solid_of(sensor, owner->motion);
    solid b = solid_of(shape, visitor->motion);
    e->tracker->shape_tests++;
    return rtk_closest_approach(&a, &b, (rtk_fine3){0, 0, 0}, 0, 0) != SWEEP_MISS;
}

/* Notes where the known overlaps of one sensor with a body, which may be gone, are wrong. */
static void compare_shapes(encounter *e, uint32_t sensor, rtk_id id, const body_entry *visitor) {
    const overlap_list *known = &e->tracker->sightings.items[e->sensor].overlaps;
    uint32_t shape_count = visitor != NULL && visitor->placed ? visitor->body->shape_count : 0;
    sensor_overlap overlap = {id, sensor, 0};
    uint32_t next = rtk_find_overlap(known->items, known->count, overlap);
    uint32_t end = next;
    while (end < known->count && known->items[end].visitor == id &&
           known->items[end].sensor == sensor) {
        end++;
    }
    for (; overlap.shape < shape_count || next < end; overlap.shape++) {
        bool before = next < end && known->items[next].shape == overlap.shape;
        next += before ? 1 : 0;
        if (before != (overlap.shape < shape_count && overlaps_now(e, visitor, overlap))) {
            note(e, &e->tracker->flips, overlap);
        }
    }
}

static void compare_overlaps(encounter *e, rtk_id id) {
    const body_record *owner = body_at(e->world, e->sensor)->body;
    const body_entry *visitor = find_body(e->world, id);
    for (uint32_t sensor = 0; id != 0 && sensor < owner->shape_count; sensor++) {
        if (owner->shapes[sensor].sensor) {
            compare_shapes(e, sensor, id, visitor);
        }
    }
}

static const bounds *bounds_in_pass(const encounter *e, uint32_t slot) {
    return has_moved(&e->tracker->moves, slot) ? &e->tracker->sightings.items[slot].next_box
                                               : &body_at(e->world, slot)->swept_bounds;
}

/* Notes the shapes that met in the pass, but for those that overlapped when the step began. */
static void find_crossings(encounter *e) {
    if (!bounds_overlap(bounds_in_pass(e, e->sensor), bounds_in_pass(e, e->visitor))) {
        return;
    }
    const body_entry *owner = body_at(e->world, e->sensor);
    const body_entry *visitor = body_at(e->world, e->visitor);
    const sensor_record *record = store_at(&e->world->records, RECORD_SENSOR, e->sensor);
    trajectory paths[2];
    bool traced = false;
    for (uint32_t i = 0; i < owner->body->shape_count; i++) {
        for (uint32_t k = 0; k < visitor->body->shape_count; k++) {
            const shape_record *sensor = &owner->body->shapes[i];
            const shape_record *shape = &visitor->body->shapes[k];
            sensor_overlap overlap = {visitor->id, i, k};
            if (!senses(owner, sensor, visitor, shape) || has_overlap(span_of(record), overlap)) {
                continue;
            }
            if (!traced) {
                paths[0] = rtk_trajectory_of(&e->tracker->moves, e->sensor);
                paths[1] = rtk_trajectory_of(&e->tracker->moves, e->visitor);
                traced = true;
            }
            e->tracker->shape_tests++;
            if (rtk_trajectories_meet(&paths[0], sensor, &paths[1], shape)) {
                note(e, &e->tracker->crossings, overlap);
            }
        }
    }
}

/* For a body that has changed. A sensor that has changed too finds its overlaps for itself. */
static bool meet_sensor(void *context, uint32_t slot) {
    encounter *e = context;
    e->sensor = slot;
    rtk_id id = e->tracker->sightings.items[e->visitor].id;
    if (!bitset_has(&e->world->index.unsensed, slot)) {
        compare_overlaps(e, id);
        compare_overlaps(e, e->departed);
    }
    if (id != 0 && has_moved(&e->tracker->moves, e->visitor)) {
        find_crossings(e);
    }
    return e->had_memory;
}

/* For a sensor that has changed. A body that has moved too finds its crossings for itself. */
static bool meet_visitor(void *context, uint32_t slot) {
    encounter *e = context;
    e->visitor = slot;
    compare_overlaps(e, body_at(e->world, slot)->id);
    if (has_moved(&e->tracker->moves, e->sensor) && !has_moved(&e->tracker->moves, slot)) {
        find_crossings(e);
    }
    return e->had_memory;
}

/* Moves a changed slot in the tree of sensors, and forgets its overlaps. */
static void place_sensor(sensor_tracker *tracker, const rtk_world *world, uint32_t slot) {
    sighting *seen = &tracker->sightings.items[slot];
    bool is_sensor = bitset_has(&world->index.sensors, slot) && body_at(world, slot)->placed;
    seen->next_box = rtk_trajectory_bounds(&tracker->moves, slot);
    if (is_sensor) {
        rtk_tree_place(&tracker->sensors, slot, &seen->next_box);
    } else if (seen->is_sensor) {
        rtk_tree_remove(&tracker->sensors, slot);
    }
    if (is_sensor || seen->is_sensor) {
        seen->overlaps.count = 0;
        bitset_add(&tracker->stale, slot);
    }
    seen->is_sensor = is_sensor;
}

static bool look_around(sensor_tracker *tracker, const rtk_world *world, uint32_t slot) {
    sighting *seen = &tracker->sightings.items[slot];
    const body_entry *entry = body_at(world, slot);
    rtk_id id = entry->placed ? entry->id : 0;
    encounter e = {tracker, world, slot, slot, seen->id != id ? seen->id : 0, true};
    const bounds box = seen->next_box;
    bounds since_seen = seen->id != 0 ? bounds_union(&seen->box, &box) : box;
    seen->id = id;
    seen->box = box;
    if (seen->is_sensor) {
        rtk_index_query(&world->index, &box, meet_visitor, &e);
    }
    e.visitor = slot;
    if (!bounds_is_empty(&since_seen)) {
        rtk_tree_query(&tracker->sensors, &since_seen, meet_sensor, &e);
    }
    return e.had_memory;
}

static bool owned_precedes(const void *first, const void *second) {
    const owned_overlap *a = first;
    const owned_overlap *b = second;
    return a->slot != b->slot ? a->slot < b->slot : overlap_precedes(&a->overlap, &b->overlap);
}

void rtk_sort_overlaps(owned_list *list) {
    rtk_sort(list->items, list->count, sizeof *list->items, owned_precedes);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (kept == 0 || owned_precedes(&list->items[kept - 1], &list->items[i])) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

static void append_run(overlap_list *to, const overlap_list *from, uint32_t begin, uint32_t end) {
    if (end > begin) {
        memcpy(to->items + to->count, from->items + begin, (end - begin) * sizeof *to->items);
        to->count += end - begin;
    }
}

/* Adds or removes each of one slot's flips, which are in order. */
static bool apply_flips(sensor_tracker *tracker, const rtk_allocator *allocator,
                        const owned_overlap *flips, uint32_t count) {
    overlap_list *known = &tracker->sightings.items[flips->slot].overlaps;
    overlap_list *merged = &tracker->merged;
    if (!array_reserve(allocator, merged, known->count + count)) {
        return false;
    }
    merged->count = 0;
    uint32_t copied = 0;
    for (const owned_overlap *flip = flips; flip < flips + count; flip++) {
        uint32_t place = rtk_find_overlap(known->items, known->count, flip->overlap);
        append_run(merged, known, copied, place);
        bool ends = place < known->count && !overlap_precedes(&flip->overlap, &known->items[place]);
        if (!ends) {
            array_append(merged, flip->overlap);
        }
        copied = ends ? place + 1 : place;
    }
    append_run(merged, known, copied, known->count);
    if (merged->count > MAX_OVERLAPS || !array_reserve(allocator, known, merged->count)) {
        return false;
    }
    known->count = 0;
    append_run(known, merged, 0, merged->count);
    bitset_add(&tracker->stale, flips->slot);
    return true;
}

static bool follow_changes(sensor_tracker *tracker, const rtk_world *world) {
    owned_list *flips = &tracker->flips;
    flips->count = 0;
    FOR_EACH_SLOT (slot, &world->index.unsensed) {
        place_sensor(tracker, world, slot);
    }
    FOR_EACH_SLOT (slot, &world->index.unsensed) {
        if (!look_around(tracker, world, slot)) {
            return false;
        }
    }
    rtk_sort_overlaps(flips);
    for (uint32_t begin = 0, end = 0; begin < flips->count; begin = end) {
        while (end < flips->count && flips->items[end].slot == flips->items[begin].slot) {
            end++;
        }
        if (!apply_flips(tracker, allocator_of(world), flips->items + begin, end - begin)) {
            return false;
        }
    }
    return true;
}

static bool reserve(sensor_tracker *tracker, const rtk_world *world) {
    const rtk_allocator *allocator = allocator_of(world);
    uint32_t slots = world->records.slots.count;
    return rtk_tree_reserve(&tracker->sensors, allocator, slots) &&
           array_reserve(allocator, &tracker->sightings, slots) &&
           array_reserve(allocator, &tracker->moves.starts, slots) &&
           bitset_reserve(&tracker->stale, allocator, slots);
}

bool rtk_track_sensors(sensor_tracker *tracker, rtk_world *world) {
    if (!reserve(tracker, world)) {
        return false;
    }
    tracker->moves.world = world;
    rtk_note_moves(&tracker->moves);
    bool followed = follow_changes(tracker, world);
    rtk_forget_moves(&tracker->moves);
    if (followed) {
        bitset_clear(&world->index.unsensed);
        return true;
    }
    /* Any list may be half done, so every sensor starts afresh. */
    FOR_EACH_SLOT (slot, &world->index.sensors) {
        bitset_add(&world->index.unsensed, slot);
    }
    return false;
}

void rtk_tracker_release(sensor_tracker *tracker, const rtk_allocator *allocator) {
    for (uint32_t slot = 0; slot < tracker->sightings.capacity; slot++) {
        rtk_release(allocator, tracker->sightings.items[slot].overlaps.items);
    }
    rtk_tree_release(&tracker->sensors, allocator);
    RELEASE_ALL(allocator, tracker->sightings.items, tracker->stale.items, tracker->crossings.items,
                tracker->moves.starts.items, tracker->flips.items, tracker->merged.items);
}
