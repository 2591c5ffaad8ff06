/* Whether two shapes have a contact in this pass, and what it is: a function of their two bodies'
 * records and nothing else. Body A is the dynamic one that owns the pair. */
#ifndef RETICK_ENGINE_PAIRING_H
#define RETICK_ENGINE_PAIRING_H

#include "engine/collide/collide.h"
#include "engine/step/pass.h"

typedef struct shape_pair {
    const body_entry *a;
    const body_entry *b;
    uint32_t shape_a;
    uint32_t shape_b;
    const contact_record *old; /* from the last pass, or null */
} shape_pair;

typedef struct found_contact {
    manifold points;
    unit impact_time; /* of a fast hit, as a fraction of the pass; negative otherwise */
    bool recyclable;
} found_contact;

static inline bool shapes_can_meet(const shape_record *a, const shape_record *b) {
    return is_solid(a) && is_solid(b) && filters_agree(a, b);
}

bool rtk_find_contact(const shape_pair *pair, found_contact *found);

/* Whether the two bodies had a contact, or will have one. */
bool rtk_bodies_touch(const body_entry *a, const body_entry *b);

/* Writes a contact record, warm started from the pair's old one. */
void rtk_build_contact(const shape_pair *pair, const found_contact *found, contact_record *contact);

/* Whether the pair's old contact still holds. If so, `closing` is its constraint's. */
bool rtk_can_recycle(const shape_pair *pair, int32_t *closing);

#endif
