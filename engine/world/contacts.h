/* A contact record in the world's terms. */
#ifndef RETICK_ENGINE_CONTACTS_H
#define RETICK_ENGINE_CONTACTS_H

#include "engine/world/index.h"

/* Walks the contacts that a body owns. */
typedef struct contact_cursor {
    contact_view at;
    uint32_t left;
} contact_cursor;

static inline contact_cursor first_contact(const store *records, uint32_t slot) {
    const motion_record *motion = store_at(records, RECORD_MOTION, slot);
    const manifold_list *manifolds = store_at(records, RECORD_MANIFOLDS, slot);
    return (contact_cursor){{contacts_of(motion), first_manifold(manifolds)},
                            manifolds != NULL ? motion->contact_count : 0};
}

static inline void next_contact(contact_cursor *cursor) {
    cursor->at.contact++;
    cursor->at.manifold = next_manifold(cursor->at.manifold);
    cursor->left--;
}

#define FOR_EACH_CONTACT(cursor, records, slot)                                                    \
    for (contact_cursor cursor = first_contact(records, slot); (cursor).left > 0;                  \
         next_contact(&(cursor)))

/* From the owner's centre to the middle of the contact, in world axes. */
rtk_fine3 rtk_contact_arm(const manifold_record *record, const body_entry *owner);

/* The mean of 1 to MAX_POINTS points, and their root mean square distance from it. */
vec3 rtk_centroid(const vec3 *points, uint32_t count);
int32_t rtk_spread(const vec3 *points, uint32_t count);

/* A solver impulse between two bodies, in newton seconds. */
rtk_wide rtk_impulse_between(int64_t impulse, const body_record *a, const body_record *b,
                             const settings_record *settings);

static inline rtk_vec3 direction_to_fix16(vec3 direction) {
    vec3 v = vec3_scale(direction, 1, UNIT_BITS - FIX16_BITS);
    return (rtk_vec3){v.x, v.y, v.z};
}

static inline rtk_fine3 fine3_from_anchor(vec3 v) {
    const int shift = FINE_BITS - ANCHOR_BITS;
    return (rtk_fine3){shift_up(v.x, shift), shift_up(v.y, shift), shift_up(v.z, shift)};
}

#endif
