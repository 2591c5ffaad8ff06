/* Making one contact: finding whether two convex parts have one in this pass (speculative.c), and
 * building or recycling its records (contact.c). It is a function of their two bodies' records and
 * nothing else. Body A is the dynamic one that owns the pair. */
#ifndef RETICK_ENGINE_STEP_CONTACT_H
#define RETICK_ENGINE_STEP_CONTACT_H

#include "engine/collide/turning.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

enum {
    SAME_SIDE = UNIT_ONE / 10 * 9 /* the cosine beyond which old impulses are no guide */
};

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

/* For two convex shapes. */
bool rtk_find_contact(const shape_pair *pair, found_contact *found);

/* How it collides a pair that is not slow. B moves by `travel` against A, and turning moves no
 * point further than `swing`. */
bool rtk_sweep_straight(const solid *a, const solid *b, rtk_fine3 travel, rtk_fine swing,
                        rtk_fine slop, manifold *m);
bool rtk_sweep_turning(const flight *a, const flight *b, rtk_fine slop, manifold *m);

/* Writes the two records, warm started from the pair's old ones. */
void rtk_build_contact(const shape_pair *pair, const found_contact *found, contact_record *contact,
                       manifold_record *record);

/* Whether the pair's old manifold still holds. If so, `closing` is its constraint's. */
bool rtk_can_recycle(const shape_pair *pair, int32_t *closing);

/* Whether it would, if the two had not moved. */
bool rtk_may_be_recycled(const shape_pair *pair);

/* Whether neither body has been changed or teleported since the manifold was built. */
bool rtk_is_current(const shape_pair *pair, const manifold_record *record);

/* Whether the two bodies had a contact, or will have one. */
bool rtk_bodies_touch(const body_entry *a, const body_entry *b, const settings_record *settings);

static inline bool shapes_can_meet(const shape_record *a, const shape_record *b) {
    return is_solid(a) && is_solid(b) && filters_agree(a, b);
}

static inline bool is_of_shapes(const contact_record *contact, contact_key key) {
    return contact->other == key.other && contact->shape_a == key.shape_a &&
           contact->shape_b == key.shape_b;
}

/* Of a solid that is fixed to the body, but for its swing. */
static inline flight free_flight_of(const body_entry *entry, const solid *placed, unit pass_time) {
    const motion_record *motion = entry->motion;
    flight made = {.start = placed,
                   .arm = fine3_sub(placed->center, motion->center),
                   .travel = fine3_from_anchor(motion->cache.travel)};
    if (motion->cache.swing > 0) {
        made.turn = off_axle(entry->body, motion, fine3_scale(motion->spin, pass_time));
    }
    return made;
}

/* How far a fast pair moves in a pass. */
#define FAST_TRAVEL FINE_MILLI(50)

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
bool rtk_visit_each_pair(shape_pair *pair, pair_visitor *visit, pair_visitor *visit_surface,
                         void *context);

/* Visits the pairs of shapes that may meet, in the order of their keys. Those whose B is a mesh or
 * a height field go to `visit_surface`. False if it was stopped. */
static ALWAYS_INLINE bool visit_pairs(const body_entry *a, const body_entry *b,
                                      const settings_record *settings, pair_visitor *visit,
                                      pair_visitor *visit_surface, void *context) {
    shape_pair pair = {.a = a, .b = b, .key = {.other = b->id}, .settings = settings};
    if (!a->one_part || !b->one_part) {
        return rtk_visit_each_pair(&pair, visit, visit_surface, context);
    }
    return !filters_agree(a->body->shapes, b->body->shapes) || visit(context, &pair);
}

#endif
