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
    contact_view old; /* from the last pass, or null */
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

/* Returns false to stop. */
typedef bool pair_visitor(void *context, shape_pair *pair);

/* The general case of visit_pairs(). */
bool rtk_visit_each_pair(shape_pair *pair, pair_visitor *visit, void *context);

static inline bool has_one_part(const body_record *body) {
    const shape_record *shape = &body->shapes[0];
    return body->shape_count == 1 && is_solid(shape) && rtk_shape_types[shape->kind]->is_convex;
}

/* Visits the pairs of parts that may meet, in the order of their keys. False if it was stopped. */
static ALWAYS_INLINE bool visit_pairs(const body_entry *a, const body_entry *b,
                                      const settings_record *settings, pair_visitor *visit,
                                      void *context) {
    shape_pair pair = {.a = a, .b = b, .key = {.other = b->id}, .settings = settings};
    if (!has_one_part(a->body) || !has_one_part(b->body)) {
        return rtk_visit_each_pair(&pair, visit, context);
    }
    return !filters_agree(a->body->shapes, b->body->shapes) || visit(context, &pair);
}

#endif
