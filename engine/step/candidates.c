#include "engine/step/candidates.h"

#include <string.h>

/* When a body has too many contacts, all that overlap by this much are equally deep. Q5.26. */
enum {
    DEEP = -(1 << SEPARATION_BITS) / 200
};

/* The old contacts are in the same order as the new, so one cursor serves for all. */
static ALWAYS_INLINE contact_view find_old(contact_cursor *old, contact_key key) {
    for (; old->left > 0; next_contact(old)) {
        if (is_of_shapes(old->at.contact, key) && old->at.contact->part == key.part) {
            return old->at;
        }
        if (compare_contact(old->at.contact, key) > 0) {
            break;
        }
    }
    return (contact_view){NULL, NULL};
}

static bool build(candidate_list *list, const shape_pair *pair, const found_contact *found,
                  candidate *made) {
    if (!array_reserve(allocator_of(list->world), &list->rooms, list->rooms.count + 1)) {
        return false;
    }
    contact_room *room = &list->rooms.items[list->rooms.count];
    *made = (candidate){.room = list->rooms.count++,
                        .other = slot_of_entry(&list->world->index, pair->b)};
    rtk_build_contact(pair, found, &room->contact, (void *)room->manifold);
    return true;
}

typedef struct search {
    candidate_list *list;
    contact_cursor old;
    uint32_t other;
} search;

/* The candidate is made in its place, since copying what was just written stalls. */
static ALWAYS_INLINE bool consider(void *context, shape_pair *pair) {
    search *s = context;
    candidate_list *list = s->list;
    if (!array_reserve(allocator_of(list->world), &list->all, list->all.count + 1)) {
        return false;
    }
    candidate *made = &list->all.items[list->all.count];
    contact_view old = find_old(&s->old, pair->key);
    pair->old = old;
    *made = (candidate){.other = s->other};
    made->recycled.contact = old.contact;
    made->recycled.manifold = old.manifold;
    if (old.contact == NULL || !rtk_can_recycle(pair, &made->closing)) {
        found_contact found;
        if (!rtk_find_contact(pair, &found)) {
            return true;
        }
        if (!build(list, pair, &found, made)) {
            return false;
        }
    }
    list->all.count++;
    return true;
}

static bool consider_surface(void *context, shape_pair *pair) {
    search *s = context;
    return rtk_note_surface(s->list, pair, &s->old);
}

static uint32_t most_contacts(const candidate_list *list) {
    return (uint32_t)MAX_CONTACTS * body_at(list->world, list->owner)->body->shape_count;
}

static uint32_t count_deep(const candidate_list *list, uint32_t first) {
    uint32_t deep = 0;
    for (uint32_t i = first; i < list->all.count; i++) {
        deep += least_separation(records_of(list, &list->all.items[i]).manifold) <= DEEP;
    }
    return deep;
}

/* Once deep contacts fill the limit, no later dynamic body can displace one. So a heap at one point
 * needs little of the narrow phase. */
bool rtk_find_candidates(candidate_list *list, const uint32_t *others, uint32_t count) {
    const rtk_world *world = list->world;
    const body_entry *owner = body_at(world, list->owner);
    search s = {list, first_contact(&world->records, list->owner), 0};
    uint32_t limit = most_contacts(list);
    uint32_t counted = 0;
    uint32_t deep = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (list->all.count >= limit) {
            deep += count_deep(list, counted);
            counted = list->all.count;
        }
        const body_entry *other = body_at(world, others[i]);
        bool hopeless = deep >= limit && other->type == RTK_BODY_DYNAMIC;
        s.other = others[i];
        if (!hopeless &&
            !visit_pairs(owner, other, world->index.settings, consider, consider_surface, &s)) {
            return false;
        }
    }
    return list->surfaces.passages.count == 0 || rtk_collide_surfaces(list, others, count);
}

candidate *rtk_insert_candidate(candidate_list *list, const shape_pair *pair,
                                const found_contact *found) {
    uint32_t at = list->all.count;
    int order = 1;
    for (; at > 0 && order > 0; at -= order >= 0) {
        order = compare_contact(records_of(list, &list->all.items[at - 1]).contact, pair->key);
    }
    if (order != 0) {
        if (!array_reserve(allocator_of(list->world), &list->all, list->all.count + 1)) {
            return NULL;
        }
        memmove(&list->all.items[at + 1], &list->all.items[at],
                (list->all.count++ - at) * sizeof(candidate));
    }
    return build(list, pair, found, &list->all.items[at]) ? &list->all.items[at] : NULL;
}

candidate *rtk_put_candidate(candidate_list *list, shape_pair *pair, const found_contact *found) {
    for (uint32_t i = 0; i < list->all.count; i++) {
        contact_view listed = records_of(list, &list->all.items[i]);
        if (is_of_shapes(listed.contact, pair->key) &&
            vec3_dot(listed.manifold->normal, found->points.normal) > SAME_SURFACE) {
            return &list->all.items[i];
        }
    }
    contact_cursor old = first_contact(&list->world->records, list->owner);
    pair->old = find_old(&old, pair->key);
    return rtk_insert_candidate(list, pair, found);
}

/* First come the contacts with what cannot give way, then the deepest, then the earliest. */
static uint64_t rank_of(const candidate_list *list, uint32_t place) {
    const candidate *c = &list->all.items[place];
    uint64_t yields = body_at(list->world, c->other)->type == RTK_BODY_DYNAMIC;
    int64_t gap = max32(least_separation(records_of(list, c).manifold), DEEP) / 2;
    return yields << 63 | (uint64_t)(gap - DEEP) << 32 | place;
}

bool rtk_limit_candidates(candidate_list *list) {
    uint32_t limit = most_contacts(list);
    if (list->all.count <= limit) {
        return true;
    }
    if (!array_reserve(allocator_of(list->world), &list->ranking, list->all.count)) {
        return false;
    }
    keyed_slot *ranking = list->ranking.items;
    for (uint32_t i = 0; i < list->all.count; i++) {
        ranking[i] = (keyed_slot){rank_of(list, i), i};
    }
    rtk_sort_keyed(ranking, list->all.count);
    uint64_t last_kept = ranking[limit - 1].key;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->all.count; i++) {
        if (rank_of(list, i) <= last_kept) {
            list->all.items[kept++] = list->all.items[i];
        }
    }
    list->all.count = kept;
    return true;
}
