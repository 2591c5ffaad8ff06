/* Gives each member its next motion record, with the contacts that it owns in this pass. */
#include <string.h>

#include "engine/step/pairing.h"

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

static bool consider(pass *p, const shape_pair *pair, uint32_t other) {
    candidate made = {.other = other};
    if (pair->old != NULL && rtk_can_recycle(pair, &made.closing)) {
        made.recycled = pair->old;
        return array_push(pass_allocator(p), &p->candidates, made);
    }
    found_contact found;
    if (!rtk_find_contact(pair, &found)) {
        return true;
    }
    if (!array_reserve(pass_allocator(p), &p->rooms, p->rooms.count + 1)) {
        return false;
    }
    made.room = p->rooms.count++;
    rtk_build_contact(pair, &found, (void *)&p->rooms.items[made.room]);
    return array_push(pass_allocator(p), &p->candidates, made);
}

/* Spares the narrow phase the shapes of a compound that are nowhere near the other body. */
static bool is_near(const body_entry *entry, uint32_t shape, const body_entry *other) {
    if (entry->body->shape_count == 1) {
        return true;
    }
    solid placed = solid_of(&entry->body->shapes[shape], entry->motion);
    bounds box = solid_bounds(&placed);
    box = reach_around(&box, &entry->motion->cache);
    return bounds_overlap(&box, &other->reach);
}

static bool collide_bodies(pass *p, const body_entry *a, uint32_t other, old_cursor *old) {
    const body_entry *b = body_at(p->world, other);
    shape_pair pair = {a, b, 0, 0, NULL, p->settings};
    for (pair.shape_a = 0; pair.shape_a < a->body->shape_count; pair.shape_a++) {
        if (!is_near(a, pair.shape_a, b)) {
            continue;
        }
        for (pair.shape_b = 0; pair.shape_b < b->body->shape_count; pair.shape_b++) {
            if (!shapes_can_meet(&a->body->shapes[pair.shape_a], &b->body->shapes[pair.shape_b]) ||
                !is_near(b, pair.shape_b, a)) {
                continue;
            }
            pair.old = find_old(old, &pair);
            if (!consider(p, &pair, other)) {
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
static void keep_deepest(pass *p, uint32_t limit) {
    for (uint32_t i = 0; i < p->candidates.count; i++) {
        candidate *c = &p->candidates.items[i];
        bool yields = body_at(p->world, c->other)->type == RTK_DYNAMIC;
        c->depth = least_separation(contact_of(p, c)) / 2 - (yields ? 0 : INT32_MAX / 2);
        c->order = i;
    }
    rtk_sort(p->candidates.items, p->candidates.count, sizeof(candidate), is_deeper);
    p->candidates.count = limit;
    rtk_sort(p->candidates.items, limit, sizeof(candidate), is_earlier);
}

static constraint constraint_for(const pass *p, const member *m, const candidate *c,
                                 contact_record *contact) {
    const body_entry *a = body_at(p->world, m->slot);
    const body_entry *b = body_at(p->world, c->other);
    uint32_t needs = (contact->restitution > 0 ? NEEDS_BOUNCE : 0U) |
                     (contact->roll_limit > 0 ? NEEDS_ROLLING : 0U) |
                     ((a->body->locks | b->body->locks) != 0 ? NEEDS_LOCKS : 0U) |
                     (b->type != RTK_STATIC ? NEEDS_B : 0U) |
                     (b->type == RTK_DYNAMIC ? NEEDS_DYNAMIC_B : 0U);
    return (constraint){.contact = contact,
                        .other = c->other,
                        .closing = c->closing,
                        .points = contact->point_count,
                        .needs = (uint8_t)needs};
}

static bool write_next(pass *p, member *m) {
    uint32_t count = p->candidates.count;
    uint32_t points = 0;
    for (uint32_t i = 0; i < count; i++) {
        points += contact_of(p, &p->candidates.items[i])->point_count;
    }
    m->next =
        rtk_pool_take(&p->world->records.blocks, pass_allocator(p), motion_size(count, points));
    if (m->next == NULL ||
        !array_reserve(pass_allocator(p), &p->constraints, p->constraints.count + count)) {
        return false;
    }
    *m->next = *body_at(p->world, m->slot)->motion;
    m->next->contact_count = (uint16_t)count;
    m->next->point_count = points;
    m->first_constraint = p->constraints.count;
    m->constraint_count = count;
    uint8_t *place = (uint8_t *)(m->next + 1);
    for (uint32_t i = 0; i < count; i++) {
        const candidate *c = &p->candidates.items[i];
        size_t size = contact_size(contact_of(p, c)->point_count);
        memcpy(place, contact_of(p, c), size);
        array_append(&p->constraints, constraint_for(p, m, c, (void *)place));
        place += size;
    }
    p->world->stats.recycled_contacts += count - (uint32_t)min64(p->rooms.count, count);
    return true;
}

static bool report_lost(pass *p, const member *m) {
    old_cursor kept = old_contacts_of(m->next);
    for (old_cursor old = old_contacts_of(body_at(p->world, m->slot)->motion); old.left > 0;
         skip_one(&old)) {
        const contact_record *contact = old.contact;
        int order = 1;
        while (kept.left > 0 && (order = compare_pair(kept.contact, contact->other,
                                                      contact->shape_a, contact->shape_b)) < 0) {
            skip_one(&kept);
        }
        if (order != 0 && (contact->flags & CONTACT_TOUCHING) != 0 &&
            !rtk_report_end(p, m, contact)) {
            return false;
        }
    }
    return true;
}

static bool collide_member(pass *p, member *m) {
    const body_entry *entry = body_at(p->world, m->slot);
    const slot_note *note = &p->notes.items[m->slot];
    old_cursor old = old_contacts_of(entry->motion);
    p->candidates.count = 0;
    p->rooms.count = 0;
    for (uint32_t i = 0; i < note->pair_count; i++) {
        if (!collide_bodies(p, entry, p->pairs.items[note->first_pair + i], &old)) {
            return false;
        }
    }
    uint32_t limit = (uint32_t)MAX_CONTACTS * entry->body->shape_count;
    if (p->candidates.count > limit) {
        keep_deepest(p, limit);
    }
    if (p->rooms.count > 0) {
        rtk_drop_buried(p, entry);
    }
    bool all_recycled = p->rooms.count == 0 && p->candidates.count == entry->motion->contact_count;
    return write_next(p, m) && (all_recycled || report_lost(p, m));
}

bool rtk_collide_members(pass *p) {
    for (uint32_t i = 0; i < p->members.count; i++) {
        if (!collide_member(p, &p->members.items[i])) {
            return false;
        }
    }
    p->world->stats.contacts += p->constraints.count;
    return true;
}
