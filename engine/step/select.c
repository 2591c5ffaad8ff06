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

static bool joint_keeps_apart(const rtk_world *world, uint32_t a, uint32_t b) {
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

static bool join(pass *p, uint32_t a, uint32_t b) {
    select_body(p, b);
    slot_pair link = {a, b};
    return body_at(p->world, a)->type != RTK_BODY_DYNAMIC ||
           array_push(pass_allocator(p), &p->links, link);
}

/* `slot` is dynamic, or kinematic and moving. There is room in `pairs`. */
static bool meet(pass *p, uint32_t slot, uint32_t other_slot) {
    const body_entry *self = body_at(p->world, slot);
    const body_entry *other = body_at(p->world, other_slot);
    if (self->joint_count > 0 && joint_keeps_apart(p->world, slot, other_slot)) {
        return true;
    }
    bool owns = owns_pair(self, other);
    if (other->type == RTK_BODY_DYNAMIC && !is_awake(p, other_slot)) {
        if (!rtk_bodies_touch(owns ? self : other, owns ? other : self, p->settings)) {
            return true;
        }
        if (!join(p, slot, other_slot)) {
            return false;
        }
    } else if (other->type == RTK_BODY_DYNAMIC && self->type == RTK_BODY_DYNAMIC) {
        select_body(p, other_slot);
    }
    if (owns) {
        array_append(&p->pairs, other_slot);
    }
    return true;
}

static bool meet_neighbours(pass *p, uint32_t slot) {
    const neighbour_list *list = rtk_neighbours_of(p, slot);
    if (list == NULL ||
        !array_reserve(pass_allocator(p), &p->pairs, p->pairs.count + list->count)) {
        return false;
    }
    const bounds *reach = &body_at(p->world, slot)->reach;
    for (uint32_t i = 0; i < list->count; i++) {
        const body_entry *other = body_at(p->world, list->items[i].slot);
        if (bounds_overlap(reach, &other->reach) && other->id == list->items[i].key &&
            !meet(p, slot, list->items[i].slot)) {
            return false;
        }
    }
    return true;
}

static bool follow_joints(pass *p, uint32_t slot) {
    const rtk_world *world = p->world;
    bool dynamic = body_at(world, slot)->type == RTK_BODY_DYNAMIC;
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, slot)) {
        uint32_t partner_slot = joint_partner(&world->index, end);
        const body_record *partner = body_at(world, partner_slot)->body;
        if (is_free(partner) && (dynamic || !is_awake(p, partner_slot)) &&
            !join(p, slot, partner_slot)) {
            return false;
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
    const neighbour_list *list = &entry->neighbours;
    prefetch(list->items, list->count * sizeof(keyed_slot) / CACHE_LINE + 1);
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
