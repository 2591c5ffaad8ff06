/* Making one contact: finding whether two convex parts have one in this pass (speculative.c), and
 * building or recycling its records (contact.c). It is a function of their two bodies' records and
 * nothing else. Body A is the dynamic one that owns the pair. */
#ifndef RETICK_ENGINE_STEP_CONTACT_H
#define RETICK_ENGINE_STEP_CONTACT_H

#include "engine/collide/collide.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

typedef struct shape_pair {
    const body_entry *a;
    const body_entry *b;
    contact_key key;
    const solid *part; /* of B's shape, in the world */
    contact_view old;  /* from the last pass, or null */
    const settings_record *settings;
} shape_pair;

typedef struct found_contact {
    manifold points;
    bool recyclable;
} found_contact;

bool rtk_find_contact(const shape_pair *pair, found_contact *found);

/* Writes the two records, warm started from the pair's old ones. */
void rtk_build_contact(const shape_pair *pair, const found_contact *found, contact_record *contact,
                       manifold_record *record);

/* Whether the pair's old manifold still holds. If so, `closing` is its constraint's. */
bool rtk_can_recycle(const shape_pair *pair, int32_t *closing);

/* Whether the two bodies had a contact, or will have one. */
bool rtk_bodies_touch(const body_entry *a, const body_entry *b, const settings_record *settings);

static inline bool shapes_can_meet(const shape_record *a, const shape_record *b) {
    return is_solid(a) && is_solid(b) && filters_agree(a, b);
}

/* An overlap this shallow is a graze, for shapes whose least half extent is `thickness`. */
static inline rtk_fine slop_of(rtk_fine thickness) {
    return min64(FINE_MILLI(5), thickness / 4);
}

/* A pair that moves no further in a pass is too slow for an impact, and is not swept. */
static inline bool is_slow(rtk_fine3 travel, const settings_record *settings) {
    rtk_fine most = FINE_MILLI(600) * settings->cache.pass_time >> UNIT_BITS;
    return fine3_within(travel, min64(most, FINE_MILLI(10)));
}

/* Whether one shape of a compound is anywhere near another body. */
bool rtk_shape_is_near(const body_entry *entry, uint32_t shape, const body_entry *other);

static ALWAYS_INLINE bool is_near(const body_entry *entry, uint32_t shape,
                                  const body_entry *other) {
    return entry->body->shape_count == 1 || rtk_shape_is_near(entry, shape, other);
}

/* Returns false to stop. */
typedef bool pair_visitor(void *context, shape_pair *pair);

static ALWAYS_INLINE bool visit_parts(shape_pair *pair, pair_visitor *visit, void *context) {
    solid whole = solid_of(&pair->b->body->shapes[pair->key.shape_b], pair->b->motion);
    FOR_EACH_PART (at, &whole, &pair->a->swept_bounds) {
        pair->key.part = at.number;
        pair->part = at.part;
        if (!visit(context, pair)) {
            return false;
        }
    }
    return true;
}

/* Visits the pairs of parts that may meet, in the order of their keys. False if it was stopped. */
static ALWAYS_INLINE bool visit_pairs(const body_entry *a, const body_entry *b,
                                      const settings_record *settings, pair_visitor *visit,
                                      void *context) {
    shape_pair pair = {.a = a, .b = b, .key = {.other = b->id}, .settings = settings};
    for (uint32_t i = 0; i < a->body->shape_count; i++) {
        if (!is_solid(&a->body->shapes[i]) || !is_near(a, i, b)) {
            continue;
        }
        pair.key.shape_a = (uint8_t)i;
        for (uint32_t k = 0; k < b->body->shape_count; k++) {
            pair.key.shape_b = (uint8_t)k;
            if (shapes_can_meet(&a->body->shapes[i], &b->body->shapes[k]) && is_near(b, k, a) &&
                !visit_parts(&pair, visit, context)) {
                return false;
            }
        }
    }
    return true;
}

#endif
