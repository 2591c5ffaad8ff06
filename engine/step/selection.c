#include "engine/step/selection.h"

#include "engine/base/union_find.h"
#include "engine/step/contact.h"
#include "engine/step/reuse.h"
#include "engine/step/workers.h"
#include "engine/world/ignored.h"

typedef struct selecting {
    selection *chosen;
    const rtk_world *world;
    crowd_search *crowd;
} selecting;

static bool is_awake(const rtk_world *world, uint32_t slot) {
    return bitset_has(&world->index.awake, slot);
}

/* The smaller body owns a pair, so that a cap on what one body owns never drops what a large one
 * carries. */
static ALWAYS_INLINE bool owns_pair(const body_entry *a, const body_entry *b) {
    bool smaller = ((a->size < b->size) | ((a->size == b->size) & (a->id < b->id))) != 0;
    return ((a->type == RTK_BODY_DYNAMIC) & ((b->type != RTK_BODY_DYNAMIC) | smaller)) != 0;
}

static ALWAYS_INLINE bool can_pair(const rtk_world *world, const body_entry *a,
                                   const body_entry *b) {
    return bounds_overlap(&a->swept_bounds, &b->swept_bounds) && a != b &&
           (!may_pass_through(world, a) || !rtk_pass_through(world, slot_of_entry(&world->index, a),
                                                             slot_of_entry(&world->index, b)));
}

/* Brings `b` into the pass, and into the island of `a` if that is dynamic. */
static void join(const selecting *job, uint32_t a, uint32_t b) {
    select_body(job->chosen, job->world, b);
    if (body_at(job->world, a)->type == RTK_BODY_DYNAMIC) {
        unite_sets(job->chosen->links.items, a, b);
    }
}

static bool are_joined(selection *chosen, uint32_t member_slot, uint32_t other) {
    return chosen->notes.items[other].is_member &&
           find_root(chosen->links.items, member_slot) == find_root(chosen->links.items, other);
}

/* `slot` is dynamic, or kinematic and moving, and the other body is dynamic. Returns false if the
 * two surely have no contact. */
static bool meet(const selecting *job, uint32_t slot, uint32_t other_slot) {
    const body_entry *self = body_at(job->world, slot);
    const body_entry *other = body_at(job->world, other_slot);
    if (is_awake(job->world, other_slot)) {
        if (self->type == RTK_BODY_DYNAMIC) {
            select_body(job->chosen, job->world, other_slot);
        }
    } else if (!are_joined(job->chosen, slot, other_slot)) {
        bool owns = owns_pair(self, other);
        if (!other->collides || !rtk_bodies_touch(owns ? self : other, owns ? other : self,
                                                  job->world->index.settings)) {
            return false;
        }
        join(job, slot, other_slot);
    }
    return true;
}

/* Sorts the list from `first` on. Slots are mostly in id order already. */
static bool sort_by_id(pair_list *pairs, const rtk_world *world, uint32_t first) {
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

static void mark_kept_apart(const selecting *job, const body_entry *entry, bool mark) {
    const world_index *index = &job->world->index;
    FOR_EACH_JOINT_END (end, index, entry) {
        if (!index->joint_ends.items[end].collide) {
            job->chosen->notes.items[joint_partner(index, end)].kept_apart = mark;
        }
    }
}

/* This and the next write every slot and let the count decide, since their tests defeat prediction.
 */
static uint32_t list_overlapping(const body_entry *bodies, uint32_t slot, slot_list near,
                                 uint32_t *listed) {
    const bounds own = bodies[slot].swept_bounds;
    uint32_t count = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t other = near.items[i];
        listed[count] = other;
        count += (uint32_t)(bounds_overlap(&own, &bodies[other].swept_bounds) & (other != slot));
    }
    return count;
}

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

/* An awake member needs no meeting. */
static uint32_t keep_owned(const selecting *job, uint32_t slot, uint32_t *listed, uint32_t count) {
    const body_entry *self = body_at(job->world, slot);
    const slot_note *notes = job->chosen->notes.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = listed[i];
        const body_entry *entry = body_at(job->world, other);
        bool dynamic = entry->type == RTK_BODY_DYNAMIC;
        bool may_touch = !notes[other].kept_apart;
        if ((may_touch & dynamic & !(notes[other].is_member & is_awake(job->world, other))) != 0) {
            may_touch = meet(job, slot, other);
        }
        listed[kept] = other;
        kept += (uint32_t)(may_touch & owns_pair(self, entry) & !(dynamic & self->crowded));
    }
    return kept;
}

static bool meet_neighbours(const selecting *job, uint32_t slot) {
    const rtk_world *world = job->world;
    const slot_list *list = neighbours_of(job->crowd, world, slot);
    slot_list *pairs = &job->chosen->pairs.slots;
    uint32_t first = pairs->count;
    if (list == NULL || !array_reserve(allocator_of(world), pairs, first + list->count + 1)) {
        return false;
    }
    uint32_t count = list_overlapping(world->index.bodies.items, slot, *list, pairs->items + first);
    if (world->records.columns[RECORD_IGNORED].count > 0) {
        count = drop_ignored(world, slot, pairs->items + first, count);
    }
    mark_kept_apart(job, body_at(world, slot), true);
    pairs->count += keep_owned(job, slot, pairs->items + first, count);
    mark_kept_apart(job, body_at(world, slot), false);
    return sort_by_id(&job->chosen->pairs, world, first);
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
    return sort_by_id(pairs, world, 0);
}

/* Of two dynamic bodies, the joint's first one unites them. */
static void follow_joints(const selecting *job, uint32_t slot) {
    const rtk_world *world = job->world;
    bool dynamic = body_at(world, slot)->type == RTK_BODY_DYNAMIC;
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, slot)) {
        uint32_t other = joint_partner(&world->index, end);
        const body_entry *partner = body_at(world, other);
        if (dynamic && partner->enabled) {
            bitset_add(&job->chosen->found_joints, end / 2);
        }
        if (!partner->enabled || partner->type != RTK_BODY_DYNAMIC) {
            continue;
        }
        if (dynamic && end % 2 == 0) {
            join(job, slot, other);
        } else if (dynamic || !is_awake(world, other)) {
            select_body(job->chosen, world, other);
        }
    }
}

static bool spread_from(const selecting *job, uint32_t slot) {
    const body_entry *entry = body_at(job->world, slot);
    bool acts = entry->enabled && (entry->type == RTK_BODY_DYNAMIC || !is_at_rest(entry->motion));
    uint32_t first = job->chosen->pairs.slots.count;
    if (acts) {
        follow_joints(job, slot);
    }
    bool succeeded = !acts || !entry->collides || meet_neighbours(job, slot);
    job->chosen->notes.items[slot].first_pair = first;
    job->chosen->notes.items[slot].pair_count = job->chosen->pairs.slots.count - first;
    return succeeded;
}

static bool list_joints(selection *chosen, const rtk_world *world) {
    FOR_EACH_SLOT (slot, &chosen->found_joints) {
        if (!array_push(allocator_of(world), &chosen->joints.slots, slot)) {
            return false;
        }
    }
    return chosen->joints.slots.count == 0 || sort_by_id(&chosen->joints, world, 0);
}

static void prefetch_neighbours(const world_index *index, const body_entry *entry) {
    if (entry->joint_count > 0) {
        prefetch(&index->joint_ends.items[entry->first_joint_end], 1);
    }
    const slot_list *list = &entry->neighbours;
    prefetch(list->items, list->count * sizeof *list->items / CACHE_LINE + 1);
}

bool rtk_complete_selection(selection *chosen, const rtk_world *world, crowd_search *crowd,
                            reuse_plan *reuse) {
    selecting job = {chosen, world, crowd};
    keyed_list *members = &chosen->members;
    for (uint32_t i = 0; i < members->count; i++) {
        if (members->count > CACHED_BODIES && i + LOOK_AHEAD < members->count) {
            prefetch_neighbours(&world->index, body_at(world, members->items[i + LOOK_AHEAD].slot));
        }
        if (reuse->old_pass != NULL) {
            rtk_spoil_island_of(reuse, members->items[i].slot);
        }
        if (!spread_from(&job, members->items[i].slot)) {
            return false;
        }
    }
    rtk_sort_keyed(members->items, members->count);
    for (uint32_t i = 0; i < members->count; i++) {
        chosen->notes.items[members->items[i].slot].member = i;
    }
    return list_joints(chosen, world);
}

bool rtk_selection_reset(selection *chosen, const rtk_world *world) {
    for (uint32_t i = 0; i < chosen->members.count; i++) {
        chosen->notes.items[chosen->members.items[i].slot].is_member = false;
    }
    chosen->members.count = 0;
    chosen->pairs.slots.count = 0;
    chosen->joints.slots.count = 0;
    bitset_clear(&chosen->found_joints);
    uint32_t joint_slots = world->records.columns[RECORD_JOINT].versions.count;
    uint32_t slots = world->index.bodies.count;
    return array_reserve(allocator_of(world), &chosen->notes, slots) &&
           array_reserve(allocator_of(world), &chosen->links, slots) &&
           array_reserve(allocator_of(world), &chosen->members, slots) &&
           bitset_reserve(&chosen->found_joints, allocator_of(world), joint_slots);
}

void rtk_selection_release(selection *chosen, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, chosen->members.items, chosen->notes.items, chosen->links.items,
                chosen->pairs.slots.items, chosen->pairs.sorting.items, chosen->joints.slots.items,
                chosen->joints.sorting.items, chosen->found_joints.items);
}
