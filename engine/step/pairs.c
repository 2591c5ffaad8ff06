#include "engine/step/pairs.h"

#include "engine/world/ignored.h"

static uint32_t drop_ignored(const rtk_world *world, uint32_t slot, uint32_t *listed,
                             uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!rtk_pass_through(world, slot, listed[i])) {
            listed[kept++] = listed[i];
        }
    }
    return kept;
}

/* These loops write every slot and let the count decide, since the tests defeat prediction. */
static uint32_t list_lesser_claims(const slot_note *notes, uint64_t claim, slot_list neighbours,
                                   uint32_t *listed) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        uint32_t other = neighbours.items[i];
        listed[count] = other;
        count += notes[other].claim < claim;
    }
    return count;
}

static uint32_t keep_overlapping(const body_entry *bodies, uint32_t slot, uint32_t *listed,
                                 uint32_t count) {
    const bounds own = bodies[slot].swept_bounds;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = listed[i];
        listed[kept] = other;
        kept += (uint32_t)(bounds_overlap(&own, &bodies[other].swept_bounds) & (other != slot));
    }
    return kept;
}

overlaps rtk_list_overlapping(pair_list *pairs, const rtk_world *world, const slot_note *notes,
                              uint32_t slot, slot_list neighbours) {
    const body_entry *bodies = world->index.bodies.items;
    uint32_t *listed = pairs->slots.items + pairs->slots.count;
    uint64_t claim = notes[slot].claim != 0 ? notes[slot].claim : UINT64_MAX;
    uint32_t count = list_lesser_claims(notes, claim, neighbours, listed);
    overlaps found = {keep_overlapping(bodies, slot, listed, count), false};
    for (uint32_t i = 0; i < found.count; i++) {
        found.any_stranger |=
            (notes[listed[i]].claim == 0) & (bodies[listed[i]].type == RTK_BODY_DYNAMIC);
    }
    if (world->records.columns[RECORD_IGNORED].count > 0) {
        found.count = drop_ignored(world, slot, listed, found.count);
    }
    return found;
}

/* Slots are mostly in id order already. */
bool rtk_sort_by_id(pair_list *pairs, const rtk_world *world, uint32_t first) {
    uint32_t *slots = pairs->slots.items + first;
    uint32_t count = pairs->slots.count - first;
    uint32_t sorted = 1;
    const store *records = &world->records;
    while (sorted < count &&
           store_key(records, slots[sorted - 1]) < store_key(records, slots[sorted])) {
        sorted++;
    }
    if (sorted >= count) {
        return true;
    }
    if (!array_reserve(allocator_of(world), &pairs->sorting, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        pairs->sorting.items[i] = (keyed_slot){store_key(records, slots[i]), slots[i]};
    }
    rtk_sort_keyed(pairs->sorting.items, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = pairs->sorting.items[i].slot;
    }
    return true;
}

static ALWAYS_INLINE bool can_pair(const rtk_world *world, const body_entry *a,
                                   const body_entry *b) {
    return bounds_overlap(&a->swept_bounds, &b->swept_bounds) && a != b &&
           (!may_pass_through(world, a) || !rtk_pass_through(world, slot_of_entry(&world->index, a),
                                                             slot_of_entry(&world->index, b)));
}

/* Kept for all of a crowd at once, its pairs would take memory by the square of its size. */
bool rtk_list_crowded_pairs(pair_list *pairs, const rtk_world *world, crowd_search *crowd,
                            uint32_t slot) {
    const slot_list *found = rtk_search_crowd(crowd, world, slot);
    if (found == NULL || !array_reserve(allocator_of(world), &pairs->slots, found->count + 1)) {
        return false;
    }
    pairs->slots.count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const body_entry *other = body_at(world, found->items[i]);
        if (owns_pair(body_at(world, slot), other) &&
            can_pair(world, body_at(world, slot), other)) {
            array_append(&pairs->slots, found->items[i]);
        }
    }
    return rtk_sort_by_id(pairs, world, 0);
}
