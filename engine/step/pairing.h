/* Whether two shapes have a contact in this pass, and what it is: a function of their two bodies'
 * records and nothing else. Body A is the dynamic one that owns the pair. */
#ifndef RETICK_ENGINE_PAIRING_H
#define RETICK_ENGINE_PAIRING_H

#include "engine/collide/collide.h"
#include "engine/step/pass.h"
#include "engine/world/contacts.h"

enum {
    SAME_SURFACE = UNIT_ONE - (UNIT_ONE >> 20) /* a cosine: normals within a twelfth of a degree */
};

/* A step no higher than this is no obstacle. */
#define LARGEST_STEP FINE_MILLI(1)

/* Whether a normal that points into a solid meets one of its faces, and not an edge. */
static inline bool is_on_face(const solid *s, vec3 normal) {
    vec3 outward = vec3_negate(normal);
    shape_face face = type_of(s)->supporting_face(s, outward);
    return face.count > 2 && vec3_dot(face.normal, outward) > SAME_SURFACE;
}

typedef struct shape_pair {
    const body_entry *a;
    const body_entry *b;
    uint32_t shape_a;
    uint32_t shape_b;
    const contact_record *old; /* from the last pass, or null */
    const settings_record *settings;
} shape_pair;

typedef struct found_contact {
    manifold points;
    bool recyclable;
} found_contact;

static inline bool shapes_can_meet(const shape_record *a, const shape_record *b) {
    return is_solid(a) && is_solid(b) && filters_agree(a, b);
}

/* An overlap this shallow is a graze, for shapes whose least half extent is `thickness`. */
static inline rtk_fine slop_of(rtk_fine thickness) {
    return min64(FINE_MILLI(5), thickness / 4);
}

/* A pair that moves no further in a pass is too slow for an impact, and is not swept. */
static inline bool is_slow(rtk_fine3 travel, const settings_record *settings) {
    return fine3_within(
        travel, min64(FINE_MILLI(10), FINE_MILLI(600) * settings->cache.pass_time >> UNIT_BITS));
}

static inline const contact_record *contact_of(const worker *w, const candidate *c) {
    return c->recycled != NULL ? c->recycled : (const void *)&w->rooms.items[c->room];
}

bool rtk_find_contact(const shape_pair *pair, found_contact *found);

/* Whether the two bodies had a contact, or will have one. */
bool rtk_bodies_touch(const body_entry *a, const body_entry *b, const settings_record *settings);

/* Writes a contact record, warm started from the pair's old one. */
void rtk_build_contact(const shape_pair *pair, const found_contact *found, contact_record *contact);

/* Whether the pair's old contact still holds. If so, `closing` is its constraint's. */
bool rtk_can_recycle(const shape_pair *pair, int32_t *closing);

/* Drops the owner's candidates that lie in a seam between static or kinematic solids. */
void rtk_drop_buried(worker *w, const body_entry *owner);

/* Adds a contact to the owner's candidates, in its place. One that the pair has already is kept if
 * it has the same normal. Null if memory runs out. */
candidate *rtk_put_candidate(worker *w, shape_pair *pair, uint32_t other,
                             const found_contact *found);

/* Mends the candidates of a fast body that static shapes turn aside. False if memory runs out. */
bool rtk_follow_curves(worker *w, member *m);

bool rtk_joint_keeps_apart(const rtk_world *world, uint32_t a, uint32_t b);

#endif
