/* Floods outward from the seeds, to every body that they can pair with or wake. */
#include "engine/step/pairing.h"

static bool is_awake(const pass *p, uint32_t slot) {
    return bitset_has(&p->world->index.awake, slot);
}

/* The smaller body owns a pair, so that a cap on what one body owns never drops what a large one
 * carries. */
static bool owns_pair(const body_entry *a, const body_entry *b) {
    if (a->type != RTK_BODY_DYNAMIC || b->type != RTK_BODY_DYNAMIC) {
        return a->type == RTK_BODY_DYNAMIC;
    }
    return a->size != b->size ? a->size < b->size : a->id < b->id;
}

bool rtk_joint_keeps_apart(const rtk_world *world, uint32_t a, uint32_t b) {
    if (body_at(world, a)->joint_count > body_at(world, b)->joint_count) {
        uint32_t fewer = b;
        b = a;
        a = fewer;
    }
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, a)) {
        if (joint_partner(&world->index, end) == b) {
            const joint_link *joint = store_at(&world->records, RECORD_JOINT, end / 2);
            if (!joint->collide) {
                return true;
            }
        }
    }
    return false;
}

static ALWAYS_INLINE bool can_pair(const rtk_world *world, uint32_t a, uint32_t b) {
    return bounds_overlap(&body_at(world, a)->reach, &body_at(world, b)->reach) && a != b &&
           (body_at(world, a)->joint_count == 0 || !rtk_joint_keeps_apart(world, a, b));
}

static uint32_t link_root(slot_note *notes, uint32_t slot) {
    while (notes[slot].linked_to != slot) {
        notes[slot].linked_to = notes[notes[slot].linked_to].linked_to;
        slot = notes[slot].linked_to;
    }
    return slot;
}

/* Brings `b` into the pass, and into the island of `a` if that is dynamic. */
static void join(pass *p, uint32_t a, uint32_t b) {
    slot_note *notes = p->notes.items;
    select_body(p, b);
    if (body_at(p->world, a)->type == RTK_BODY_DYNAMIC) {
        uint32_t root = link_root(notes, a);
        notes[link_root(notes, b)].linked_to = root;
    }
}

static bool are_joined(pass *p, uint32_t member_slot, uint32_t other) {
    slot_note *notes = p->notes.items;
    return notes[other].is_member && link_root(notes, member_slot) == link_root(notes, other);
}

/* `slot` is dynamic, or kinematic and moving, and the other body is dynamic. Returns false if the
 * two surely have no contact. */
static bool meet(pass *p, uint32_t slot, uint32_t other_slot) {
    const body_entry *self = body_at(p->world, slot);
    const body_entry *other = body_at(p->world, other_slot);
    if (is_awake(p, other_slot)) {
        if (self->type == RTK_BODY_DYNAMIC) {
            select_body(p, other_slot);
        }
    } else if (!are_joined(p, slot, other_slot)) {
        bool owns = owns_pair(self, other);
        if (!rtk_bodies_touch(owns ? self : other, owns ? other : self, p->settings)) {
            return false;
        }
        join(p, slot, other_slot);
    }
    return true;
}

/* Slots are mostly in id order already. */
static bool sort_by_id(worker *w, uint32_t *slots, uint32_t count) {
    const rtk_world *world = w->pass->world;
    uint32_t sorted = 1;
    while (sorted < count &&
           body_at(world, slots[sorted - 1])->id < body_at(world, slots[sorted])->id) {
        sorted++;
    }
    if (sorted >= count) {
        return true;
    }
    if (!array_reserve(pass_allocator(w->pass), &w->partners, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        w->partners.items[i] = (keyed_slot){body_at(world, slots[i])->id, slots[i]};
    }
    rtk_sort_keyed(w->partners.items, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = w->partners.items[i].slot;
    }
    return true;
}

static bool meet_neighbours(pass *p, uint32_t slot) {
    const slot_list *list = neighbours_of(p->workers, slot);
    uint32_t first = p->pairs.count;
    if (list == NULL || !array_reserve(pass_allocator(p), &p->pairs, first + list->count + 1)) {
        return false;
    }
    const body_entry *self = body_at(p->world, slot);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t other_slot = list->items[i];
        if (!can_pair(p->world, slot, other_slot)) {
            continue;
        }
        const body_entry *other = body_at(p->world, other_slot);
        bool listed =
            other->type != RTK_BODY_DYNAMIC || (meet(p, slot, other_slot) && !self->crowded);
        if (listed && owns_pair(self, other)) {
            array_append(&p->pairs, other_slot);
        }
    }
    return sort_by_id(p->workers, p->pairs.items + first, p->pairs.count - first);
}

/* Kept for all of a crowd at once, its pairs would take memory by the square of its size. */
const slot_list *rtk_crowded_pairs(worker *w, uint32_t slot) {
    const rtk_world *world = w->pass->world;
    const slot_list *found = rtk_search_crowd(w, slot);
    slot_list *pairs = &w->crowded_pairs;
    if (found == NULL || !array_reserve(pass_allocator(w->pass), pairs, found->count)) {
        return NULL;
    }
    pairs->count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t other = found->items[i];
        if (owns_pair(body_at(world, slot), body_at(world, other)) &&
            can_pair(world, slot, other)) {
            array_append(pairs, other);
        }
    }
    return sort_by_id(w, pairs->items, pairs->count) ? pairs : NULL;
}

static bool follow_joints(pass *p, uint32_t slot) {
    const rtk_world *world = p->world;
    bool dynamic = body_at(world, slot)->type == RTK_BODY_DYNAMIC;
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, slot)) {
        uint32_t partner_slot = joint_partner(&world->index, end);
        const body_record *partner = body_at(world, partner_slot)->body;
        if (is_free(partner) && (dynamic || !is_awake(p, partner_slot))) {
            join(p, slot, partner_slot);
        }
        /* Of two dynamic bodies, the joint's first one lists it. */
        pass_joint joint = {store_key(&world->records, end / 2), NULL, end / 2, slot, 0};
        if (dynamic && partner->enabled && (end % 2 == 0 || !is_free(partner)) &&
            !array_push(pass_allocator(p), &p->joints, joint)) {
            return false;
        }
    }
    return true;
}

static bool spread_from(pass *p, uint32_t slot) {
    const body_entry *entry = body_at(p->world, slot);
    bool acts = entry->enabled && (entry->type == RTK_BODY_DYNAMIC || !is_at_rest(entry->motion));
    uint32_t first = p->pairs.count;
    if (p->old_pass != NULL) {
        rtk_spoil_island_of(p, slot);
    }
    bool succeeded = !acts || (meet_neighbours(p, slot) && follow_joints(p, slot));
    p->notes.items[slot].first_pair = first;
    p->notes.items[slot].pair_count = p->pairs.count - first;
    return succeeded;
}

static void prefetch_neighbours(const body_entry *entry) {
    const slot_list *list = &entry->neighbours;
    prefetch(list->items, list->count * sizeof *list->items / CACHE_LINE + 1);
}

bool rtk_select_rest(pass *p) {
    for (uint32_t i = 0; i < p->selected.count; i++) {
        if (p->selected.count > CACHED_BODIES && i + LOOK_AHEAD < p->selected.count) {
            prefetch_neighbours(body_at(p->world, p->selected.items[i + LOOK_AHEAD].slot));
        }
        if (!spread_from(p, p->selected.items[i].slot)) {
            return false;
        }
    }
    if (!array_reserve(pass_allocator(p), &p->members, p->selected.count)) {
        return false;
    }
    rtk_sort_keyed(p->selected.items, p->selected.count);
    for (uint32_t i = 0; i < p->selected.count; i++) {
        member added = {.slot = p->selected.items[i].slot, .island = i};
        p->notes.items[added.slot].member = i;
        array_append(&p->members, added);
    }
    for (uint32_t i = 0; i < p->joints.count; i++) {
        p->joints.items[i].member = p->notes.items[p->joints.items[i].member].member;
    }
    return true;
}
