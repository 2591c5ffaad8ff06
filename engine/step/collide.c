/* Gives each member its next motion record, with the contacts that it owns in this pass. */
#include <string.h>

#include "engine/step/pairing.h"

/* When a body has too many contacts, all that overlap by this much are equally deep. Q5.26. */
enum {
    DEEP = -(1 << SEPARATION_BITS) / 200
};

/* Walks a body's old contacts in step with its new ones, since both are in the same order. */
typedef struct old_cursor {
    const contact_record *contact;
    uint32_t left;
} old_cursor;

static old_cursor old_contacts_of(const motion_record *motion) {
    return (old_cursor){first_contact(motion), motion->contact_count};
}

static void skip_one(old_cursor *cursor) {
    cursor->contact = next_contact(cursor->contact);
    cursor->left--;
}

/* Negative if the contact comes before that pair, zero if it is that pair. */
static int compare_pair(const contact_record *contact, rtk_id other, uint32_t a, uint32_t b) {
    if (contact->other != other) {
        return contact->other < other ? -1 : 1;
    }
    return (contact->shape_a - (int)a) * RTK_MAX_SHAPES + (contact->shape_b - (int)b);
}

static const contact_record *find_old(old_cursor *cursor, const shape_pair *pair) {
    for (; cursor->left > 0; skip_one(cursor)) {
        int order = compare_pair(cursor->contact, pair->b->id, pair->shape_a, pair->shape_b);
        if (order >= 0) {
            return order == 0 ? cursor->contact : NULL;
        }
    }
    return NULL;
}

static bool build_candidate(worker *w, const shape_pair *pair, uint32_t other,
                            const found_contact *found, candidate *made) {
    if (!array_reserve(pass_allocator(w->pass), &w->rooms, w->rooms.count + 1)) {
        return false;
    }
    *made = (candidate){.room = w->rooms.count++, .other = other};
    rtk_build_contact(pair, found, (void *)&w->rooms.items[made->room]);
    return true;
}

static bool consider(worker *w, const shape_pair *pair, uint32_t other) {
    candidate made = {.other = other};
    if (pair->old != NULL && rtk_can_recycle(pair, &made.closing)) {
        made.recycled = pair->old;
        return array_push(pass_allocator(w->pass), &w->candidates, made);
    }
    found_contact found;
    return !rtk_find_contact(pair, &found) ||
           (build_candidate(w, pair, other, &found, &made) &&
            array_push(pass_allocator(w->pass), &w->candidates, made));
}

candidate *rtk_put_candidate(worker *w, shape_pair *pair, uint32_t other,
                             const found_contact *found) {
    uint32_t at = 0;
    int order = 1;
    while (at < w->candidates.count &&
           (order = compare_pair(contact_of(w, &w->candidates.items[at]), pair->b->id,
                                 pair->shape_a, pair->shape_b)) < 0) {
        at++;
    }
    if (order == 0 && vec3_dot(contact_of(w, &w->candidates.items[at])->normal,
                               found->points.normal) > SAME_SURFACE) {
        return &w->candidates.items[at];
    }
    if (order != 0) {
        if (!array_reserve(pass_allocator(w->pass), &w->candidates, w->candidates.count + 1)) {
            return NULL;
        }
        candidate *place = &w->candidates.items[at];
        memmove(place + 1, place, (w->candidates.count++ - at) * sizeof *place);
    }
    old_cursor old = old_contacts_of(pair->a->motion);
    pair->old = find_old(&old, pair);
    candidate *made = &w->candidates.items[at];
    return build_candidate(w, pair, other, found, made) ? made : NULL;
}

/* Spares the narrow phase the shapes of a compound that are nowhere near the other body. */
static bool shape_reaches(const body_entry *entry, uint32_t shape, const body_entry *other) {
    if (!is_solid(&entry->body->shapes[shape])) {
        return false;
    }
    solid placed = solid_of(&entry->body->shapes[shape], entry->motion);
    bounds box = solid_bounds(&placed);
    box = reach_around(&box, &entry->motion->cache);
    return bounds_overlap(&box, &other->reach);
}

static ALWAYS_INLINE bool is_near(const body_entry *entry, uint32_t shape,
                                  const body_entry *other) {
    return entry->body->shape_count == 1 || shape_reaches(entry, shape, other);
}

static bool collide_bodies(worker *w, const body_entry *a, uint32_t other, old_cursor *old) {
    const body_entry *b = body_at(w->pass->world, other);
    shape_pair pair = {a, b, 0, 0, NULL, w->pass->settings};
    for (pair.shape_a = 0; pair.shape_a < a->body->shape_count; pair.shape_a++) {
        if (!is_solid(&a->body->shapes[pair.shape_a]) || !is_near(a, pair.shape_a, b)) {
            continue;
        }
        for (pair.shape_b = 0; pair.shape_b < b->body->shape_count; pair.shape_b++) {
            if (!shapes_can_meet(&a->body->shapes[pair.shape_a], &b->body->shapes[pair.shape_b]) ||
                !is_near(b, pair.shape_b, a)) {
                continue;
            }
            pair.old = find_old(old, &pair);
            if (!consider(w, &pair, other)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_deeper(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    return a->depth != b->depth ? a->depth < b->depth : a->order < b->order;
}

static bool is_earlier(const void *first, const void *second) {
    return ((const candidate *)first)->order < ((const candidate *)second)->order;
}

/* Keeps the contacts with what cannot give way, and then the deepest. */
static void keep_deepest(worker *w, uint32_t limit) {
    for (uint32_t i = 0; i < w->candidates.count; i++) {
        candidate *c = &w->candidates.items[i];
        bool yields = body_at(w->pass->world, c->other)->type == RTK_BODY_DYNAMIC;
        c->depth =
            max32(least_separation(contact_of(w, c)), DEEP) / 2 - (yields ? 0 : INT32_MAX / 2);
        c->order = i;
    }
    rtk_sort(w->candidates.items, w->candidates.count, sizeof(candidate), is_deeper);
    w->candidates.count = limit;
    rtk_sort(w->candidates.items, limit, sizeof(candidate), is_earlier);
}

static constraint constraint_for(const worker *w, const member *m, const candidate *c,
                                 contact_record *contact) {
    const body_entry *a = body_at(w->pass->world, m->slot);
    const body_entry *b = body_at(w->pass->world, c->other);
    uint32_t needs = ((contact->flags & CONTACT_OVERLAPPING) != 0 ? NEEDS_PARTING : 0U) |
                     (contact->roll_limit > 0 ? NEEDS_ROLLING : 0U) |
                     ((a->body->locks | b->body->locks) != 0 ? NEEDS_LOCKS : 0U) |
                     (b->type != RTK_BODY_STATIC ? NEEDS_B : 0U) |
                     (b->type == RTK_BODY_DYNAMIC ? NEEDS_DYNAMIC_B : 0U);
    return (constraint){.contact = contact,
                        .other = c->other,
                        .closing = c->closing,
                        .points = contact->point_count,
                        .needs = (uint8_t)needs,
                        .on_course = c->on_course,
                        .buried = contact->restitution == 0};
}

static bool write_next(worker *w, member *m) {
    uint32_t count = w->candidates.count;
    uint32_t points = 0;
    for (uint32_t i = 0; i < count; i++) {
        points += contact_of(w, &w->candidates.items[i])->point_count;
    }
    m->next = take_block(w, motion_size(count, points));
    if (m->next == NULL ||
        !array_reserve(pass_allocator(w->pass), &w->constraints, w->constraints.count + count)) {
        return false;
    }
    *m->next = *body_at(w->pass->world, m->slot)->motion;
    m->next->contact_count = (uint16_t)count;
    m->next->point_count = points;
    m->first_constraint = w->constraints.count;
    m->constraint_count = count;
    m->worker = w->index;
    uint8_t *place = (uint8_t *)(m->next + 1);
    for (uint32_t i = 0; i < count; i++) {
        const candidate *c = &w->candidates.items[i];
        size_t size = contact_size(contact_of(w, c)->point_count);
        memcpy(place, contact_of(w, c), size);
        array_append(&w->constraints, constraint_for(w, m, c, (void *)place));
        place += size;
    }
    return true;
}

static bool report_lost(worker *w, const member *m) {
    old_cursor kept = old_contacts_of(m->next);
    for (old_cursor old = old_contacts_of(body_at(w->pass->world, m->slot)->motion); old.left > 0;
         skip_one(&old)) {
        const contact_record *contact = old.contact;
        int order = 1;
        while (kept.left > 0 && (order = compare_pair(kept.contact, contact->other,
                                                      contact->shape_a, contact->shape_b)) < 0) {
            skip_one(&kept);
        }
        if (order != 0 && (contact->flags & CONTACT_TOUCHING) != 0 &&
            !rtk_report_end(w, m, contact)) {
            return false;
        }
    }
    return true;
}

static void prefetch_pairs(const pass *p, const member *m) {
    const slot_note *note = &p->notes.items[m->slot];
    const body_entry *entry = body_at(p->world, m->slot);
    prefetch_body(entry);
    prefetch(entry->motion + 1, note->pair_count * contact_size(1) / CACHE_LINE);
    for (uint32_t i = 0; i < note->pair_count; i++) {
        prefetch_body(body_at(p->world, p->pairs.items[note->first_pair + i]));
    }
}

static uint32_t contact_limit(const body_entry *entry) {
    return (uint32_t)MAX_CONTACTS * entry->body->shape_count;
}

static uint32_t count_deep(const worker *w, uint32_t first) {
    uint32_t deep = 0;
    for (uint32_t i = first; i < w->candidates.count; i++) {
        deep += least_separation(contact_of(w, &w->candidates.items[i])) <= DEEP;
    }
    return deep;
}

/* Once deep contacts fill the limit, no later dynamic body can displace one. So a heap at one point
 * needs little of the narrow phase. */
static bool collide_pairs(worker *w, const body_entry *entry, const uint32_t *others,
                          uint32_t count) {
    old_cursor old = old_contacts_of(entry->motion);
    uint32_t limit = contact_limit(entry);
    uint32_t counted = 0;
    uint32_t deep = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (w->candidates.count >= limit) {
            deep += count_deep(w, counted);
            counted = w->candidates.count;
        }
        bool hopeless =
            deep >= limit && body_at(w->pass->world, others[i])->type == RTK_BODY_DYNAMIC;
        if (!hopeless && !collide_bodies(w, entry, others[i], &old)) {
            return false;
        }
    }
    return true;
}

static bool find_candidates(worker *w, uint32_t slot) {
    const body_entry *entry = body_at(w->pass->world, slot);
    const slot_note *note = &w->pass->notes.items[slot];
    const slot_list *pairs = entry->crowded ? rtk_crowded_pairs(w, slot) : &w->pass->pairs;
    w->candidates.count = 0;
    w->rooms.count = 0;
    if (pairs == NULL) {
        return false;
    }
    uint32_t first = entry->crowded ? 0 : note->first_pair;
    uint32_t count = entry->crowded ? pairs->count : note->pair_count;
    return count == 0 || collide_pairs(w, entry, pairs->items + first, count);
}

static uint32_t count_built(const worker *w) {
    uint32_t built = 0;
    for (uint32_t i = 0; w->rooms.count > 0 && i < w->candidates.count; i++) {
        built += w->candidates.items[i].recycled == NULL;
    }
    return built;
}

static bool collide_member(worker *w, uint32_t index) {
    if (w->coming != NO_SLOT) {
        prefetch_pairs(w->pass, &w->pass->members.items[w->coming]);
    }
    member *m = &w->pass->members.items[index];
    const body_entry *entry = body_at(w->pass->world, m->slot);
    if (!find_candidates(w, m->slot) || (w->rooms.count > 0 && !rtk_follow_curves(w, m))) {
        return false;
    }
    if (w->candidates.count > contact_limit(entry)) {
        keep_deepest(w, contact_limit(entry));
    }
    uint32_t built = count_built(w);
    w->recycled += w->candidates.count - built;
    if (built > 0) {
        rtk_drop_buried(w, entry);
    }
    bool all_recycled = built == 0 && w->candidates.count == entry->motion->contact_count;
    return write_next(w, m) && (all_recycled || report_lost(w, m));
}

bool rtk_collide_members(pass *p) {
    if (!rtk_share_out(p, collide_member, NULL, p->members.count)) {
        return false;
    }
    for (uint32_t i = 0; i < p->members.count; i++) {
        member *m = &p->members.items[i];
        if (m->constraint_count > 0) {
            m->constraints = p->workers[m->worker].constraints.items + m->first_constraint;
        }
    }
    return true;
}
