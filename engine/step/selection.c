#include "engine/step/selection.h"

#include "engine/base/union_find.h"
#include "engine/step/contact.h"
#include "engine/step/reuse.h"
#include "engine/step/workers.h"

typedef struct selecting {
    selection *chosen;
    const rtk_world *world;
    crowd_search *crowd;
} selecting;

static bool is_awake(const rtk_world *world, uint32_t slot) {
    return bitset_has(&world->index.awake, slot);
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

static void mark_kept_apart(const selecting *job, const body_entry *entry, bool mark) {
    const world_index *index = &job->world->index;
    FOR_EACH_JOINT_END (end, index, entry) {
        if (!index->joint_ends.items[end].collide) {
            job->chosen->notes.items[joint_partner(index, end)].kept_apart = mark;
        }
    }
}

/* It writes every slot and lets the count decide, since the tests defeat prediction. */
static uint32_t keep_owned(const selecting *job, uint32_t slot, uint32_t *listed, uint32_t count) {
    const body_entry *self = body_at(job->world, slot);
    const bool crowded = vicinity_at(job->world, slot)->crowded;
    const slot_note *notes = job->chosen->notes.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = listed[i];
        const body_entry *entry = body_at(job->world, other);
        bool dynamic = entry->type == RTK_BODY_DYNAMIC;
        bool may_touch = !notes[other].kept_apart;
        if ((may_touch & dynamic & (notes[other].claim == 0)) != 0) {
            may_touch = meet(job, slot, other);
        }
        listed[kept] = other;
        kept += (uint32_t)(may_touch & owns_pair(self, entry) & !(dynamic & crowded));
    }
    return kept;
}

/* The body's pairs are the `count` bodies after the end of a worker's list. */
static bool add_pairs(const selecting *job, uint32_t worker, uint32_t slot, uint32_t count) {
    pair_list *pairs = &job->chosen->pairs.items[worker];
    slot_note *note = &job->chosen->notes.items[slot];
    note->listed = true;
    note->worker = (uint8_t)worker;
    note->first_pair = pairs->slots.count;
    note->pair_count = count;
    pairs->slots.count += count;
    return rtk_sort_by_id(pairs, job->world, note->first_pair);
}

static bool make_room(const rtk_world *world, pair_list *pairs, const slot_list *neighbours) {
    size_t most = (size_t)pairs->slots.count + neighbours->count;
    return array_reserve(allocator_of(world), &pairs->slots, most + 1);
}

/* It owns its pair with each seed or immovable body that rtk_list_overlapping() gives. */
static bool is_plain(const selecting *job, uint32_t slot) {
    return job->chosen->notes.items[slot].claim != 0 && !vicinity_at(job->world, slot)->crowded &&
           body_at(job->world, slot)->joint_count == 0;
}

static bool meet_neighbours(const selecting *job, uint32_t slot) {
    const rtk_world *world = job->world;
    const slot_list *neighbours = neighbours_of(job->crowd, world, slot);
    pair_list *pairs = &job->chosen->pairs.items[0];
    if (neighbours == NULL || !make_room(world, pairs, neighbours)) {
        return false;
    }
    const body_entry *entry = body_at(world, slot);
    overlaps found =
        rtk_list_overlapping(pairs, world, job->chosen->notes.items, slot, *neighbours);
    if (found.any_stranger || !is_plain(job, slot)) {
        mark_kept_apart(job, entry, true);
        found.count = keep_owned(job, slot, pairs->slots.items + pairs->slots.count, found.count);
        mark_kept_apart(job, entry, false);
    }
    return add_pairs(job, 0, slot, found.count);
}

/* Most seeds have no joint, and nobody to bring in or to wake. Any thread can list their pairs. */
static bool list_plain_seed(void *context, const work_item *work) {
    const selecting *job = context;
    uint32_t slot = job->chosen->members.items[work->item].slot;
    const body_entry *entry = body_at(job->world, slot);
    const vicinity *around = vicinity_at(job->world, slot);
    pair_list *pairs = &job->chosen->pairs.items[work->worker];
    if (!is_plain(job, slot) || !entry->enabled || !entry->collides) {
        return true;
    }
    if (!make_room(job->world, pairs, &around->neighbours)) {
        return false;
    }
    overlaps found =
        rtk_list_overlapping(pairs, job->world, job->chosen->notes.items, slot, around->neighbours);
    return found.any_stranger || add_pairs(job, work->worker, slot, found.count);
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
    if (acts) {
        follow_joints(job, slot);
    }
    return !acts || !entry->collides || meet_neighbours(job, slot);
}

static bool list_joints(selection *chosen, const rtk_world *world) {
    FOR_EACH_SLOT (slot, &chosen->found_joints) {
        if (!array_push(allocator_of(world), &chosen->joints.slots, slot)) {
            return false;
        }
    }
    return chosen->joints.slots.count == 0 || rtk_sort_by_id(&chosen->joints, world, 0);
}

static void prefetch_neighbours(const world_index *index, uint32_t slot) {
    const body_entry *entry = &index->bodies.items[slot];
    if (entry->joint_count > 0) {
        prefetch(&index->joint_ends.items[entry->first_joint_end], 1);
    }
    const slot_list *list = &index->vicinities.items[slot].neighbours;
    prefetch(list->items, list->count * sizeof *list->items / CACHE_LINE + 2);
}

static bool flood(const selecting *job, reuse_plan *reuse) {
    const keyed_list *members = &job->chosen->members;
    const slot_note *notes = job->chosen->notes.items;
    for (uint32_t i = 0; i < members->count; i++) {
        uint32_t slot = members->items[i].slot;
        if (reuse->old_pass != NULL) {
            rtk_spoil_island_of(reuse, slot);
        }
        if (notes[slot].listed) {
            continue;
        }
        if (members->count > CACHED_BODIES && i + LOOK_AHEAD < members->count) {
            prefetch_neighbours(&job->world->index, members->items[i + LOOK_AHEAD].slot);
        }
        if (!spread_from(job, slot)) {
            return false;
        }
    }
    return true;
}

static void number_members(selection *chosen) {
    rtk_sort_keyed(chosen->members.items, chosen->members.count);
    for (uint32_t i = 0; i < chosen->members.count; i++) {
        chosen->notes.items[chosen->members.items[i].slot].member = i;
    }
}

static void stake_claims(selection *chosen, const rtk_world *world) {
    for (uint32_t i = 0; i < chosen->members.count; i++) {
        uint32_t slot = chosen->members.items[i].slot;
        if (body_at(world, slot)->type == RTK_BODY_DYNAMIC) {
            chosen->notes.items[slot].claim = claim_of(body_at(world, slot), i);
        }
    }
}

bool rtk_complete_selection(selection *chosen, const rtk_world *world, crowd_search *crowd,
                            reuse_plan *reuse) {
    selecting job = {chosen, world, crowd};
    work_list seeds = {NULL, chosen->members.count, false};
    number_members(chosen);
    stake_claims(chosen, world);
    if ((world->tasks.threads > 1 && !rtk_share_out(world, list_plain_seed, &job, seeds)) ||
        !flood(&job, reuse)) {
        return false;
    }
    if (chosen->members.count > seeds.count) {
        number_members(chosen);
    }
    return list_joints(chosen, world);
}

bool rtk_selection_reset(selection *chosen, const rtk_world *world) {
    for (uint32_t i = 0; i < chosen->members.count; i++) {
        slot_note *note = &chosen->notes.items[chosen->members.items[i].slot];
        note->is_member = false;
        note->claim = 0;
    }
    chosen->members.count = 0;
    for (uint32_t i = 0; i < chosen->pairs.count; i++) {
        chosen->pairs.items[i].slots.count = 0;
    }
    chosen->joints.slots.count = 0;
    bitset_clear(&chosen->found_joints);
    uint32_t joint_slots = world->records.columns[RECORD_JOINT].versions.count;
    uint32_t slots = world->index.bodies.count;
    return reserve_workers(world, &chosen->pairs) &&
           array_reserve(allocator_of(world), &chosen->notes, slots) &&
           array_reserve(allocator_of(world), &chosen->links, slots) &&
           array_reserve(allocator_of(world), &chosen->members, slots) &&
           bitset_reserve(&chosen->found_joints, allocator_of(world), joint_slots);
}

void rtk_selection_release(selection *chosen, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < chosen->pairs.count; i++) {
        RELEASE_ALL(allocator, chosen->pairs.items[i].slots.items,
                    chosen->pairs.items[i].sorting.items);
    }
    RELEASE_ALL(allocator, chosen->members.items, chosen->notes.items, chosen->links.items,
                chosen->pairs.items, chosen->joints.slots.items, chosen->joints.sorting.items,
                chosen->found_joints.items);
}
