/* A contact is two convex parts that touch, or may within the pass. It is stored in two halves, so
 * that history pays only for what changes:
 *
 *  - Its impulses change in every pass. They follow the motion record of body A, which owns it.
 *  - Its manifold is its geometry and material, and stays the same while the contact is recycled.
 *    A body's manifolds, in the order of its contacts, are one record that its motions share. */
#ifndef RETICK_ENGINE_STATE_CONTACT_RECORDS_H
#define RETICK_ENGINE_STATE_CONTACT_RECORDS_H

#include <stddef.h>

#include <retick/body.h>

#include "engine/collide/manifold.h"

enum {
    ANCHOR_BITS = 24,     /* Q7.24 metres: lever arms and radii of gyration */
    SEPARATION_BITS = 26, /* Q5.26 metres */
    COARSE_BITS = 14,     /* Q1.14: a rotation, well enough to tell how far a body has turned */
    TO_ANCHOR = FINE_BITS - ANCHOR_BITS,
    MAX_CONTACTS = 64, /* that one body owns, for each of its shapes */
};

/* Names a contact among its owner's. A dynamic body's shapes are convex, so only B has parts. */
typedef struct contact_key {
    rtk_id other;
    uint32_t part;
    uint8_t shape_a;
    uint8_t shape_b;
} contact_key;

enum {
    CONTACT_TOUCHING = 1,    /* its begin event is out */
    CONTACT_RECYCLABLE = 2,  /* it stays true while the bodies keep close to the frozen poses */
    CONTACT_OVERLAPPING = 4, /* it began with the shapes in one another, and they still are */
    CONTACT_WITH_RIMS = 8,   /* a shape is a cylinder, whose points go stale after a slight tilt */
    CONTACT_FLAGS = 15,

    /* Under a jointed body a load may be too great for 32 bits. The upper byte of the flags then
     * holds a power of two, by which all the contact's impulses are to be multiplied. */
    IMPULSE_SCALE_SHIFT = 8,
    MAX_IMPULSE_SCALE = 31,
};

/* Impulses are multiplied by 1/mA + 1/mB, which makes them velocities: 2^-28 m per substep. The
 * solver reads this as two rows of eight words. */
typedef struct contact_record {
    rtk_id other;
    uint32_t part;
    uint8_t shape_a;
    uint8_t shape_b;
    uint16_t flags;
    int32_t normal_impulses[MAX_POINTS]; /* zero beyond the manifold's points */

    vec3 friction_impulse; /* in world axes */
    int32_t twist_impulse;
    vec3 roll_impulse; /* in world axes */
    int32_t unused;
} contact_record;

/* Anchors are in each body's solver frame, and zero on a static side. */
typedef struct contact_point {
    vec3 anchor_a;      /* Q7.24 */
    vec3 anchor_b;      /* Q7.24 */
    int32_t separation; /* Q5.26, when the manifold was built */
    int32_t unused;
} contact_point;

/* With COARSE_BITS. */
typedef struct coarse_quat {
    int16_t x, y, z, w;
} coarse_quat;

/* The solver reads it in rows of eight words, from `normal` on. */
typedef struct manifold_record {
    rtk_fine3 frozen_offset; /* from A's centre to B's, when it was built */
    coarse_quat frozen_a;
    coarse_quat frozen_b;
    uint32_t stamp; /* of both bodies */
    uint32_t point_count;

    vec3 normal;   /* unit, from A to B */
    vec3 normal_a; /* the same in A's solver frame, when it was built */
    unit share_a;  /* mB / (mA + mB); B's is the rest */
    unit friction;

    vec3 normal_b;
    unit restitution;
    int32_t twist_lever; /* Q7.24 */
    unit twist_limit;    /* the twist impulse's limit, as a ratio to the normal impulse */
    int32_t roll_lever;  /* Q7.24 */
    unit roll_limit;

    contact_point points[];
} manifold_record;

/* The manifolds follow it. */
typedef struct manifold_list {
    uint32_t count;
    uint32_t unused;
} manifold_list;

/* Both halves of one contact. */
typedef struct contact_view {
    const contact_record *contact;
    const manifold_record *manifold;
} contact_view;

static inline contact_key key_of(const contact_record *contact) {
    return (contact_key){contact->other, contact->part, contact->shape_a, contact->shape_b};
}

/* Negative if the contact comes before that key, and zero if it has it. */
static inline int compare_contact(const contact_record *contact, contact_key key) {
    if (contact->other != key.other) {
        return contact->other < key.other ? -1 : 1;
    }
    int shapes = (contact->shape_a - key.shape_a) * RTK_MAX_SHAPES + contact->shape_b - key.shape_b;
    return shapes != 0 ? shapes : (contact->part > key.part) - (contact->part < key.part);
}

static inline int impulse_scale(const contact_record *contact) {
    return contact->flags >> IMPULSE_SCALE_SHIFT;
}

static inline void set_impulse_scale(contact_record *contact, int scale) {
    contact->flags = (uint16_t)((contact->flags & CONTACT_FLAGS) | scale << IMPULSE_SCALE_SHIFT);
}

/* Before it is scaled. */
static inline int64_t normal_impulse_of(const contact_record *contact) {
    const int32_t *each = contact->normal_impulses;
    return (int64_t)each[0] + each[1] + each[2] + each[3];
}

static inline size_t manifold_size(uint32_t point_count) {
    return sizeof(manifold_record) + point_count * sizeof(contact_point);
}

/* Null for no list. */
static inline const manifold_record *first_manifold(const manifold_list *list) {
    return list != NULL ? (const manifold_record *)(const void *)(list + 1) : NULL;
}

static inline const manifold_record *next_manifold(const manifold_record *record) {
    return (const manifold_record *)(const void *)(record->points + record->point_count);
}

/* Q5.26, when the manifold was built. */
static inline int32_t least_separation(const manifold_record *record) {
    int32_t least = record->points[0].separation;
    for (uint32_t i = 1; i < record->point_count; i++) {
        least = min32(least, record->points[i].separation);
    }
    return least;
}

#endif
