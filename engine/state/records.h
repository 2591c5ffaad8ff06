/* The records that make up a world's state.
 *
 * A record is named by its kind and a 64-bit key. It has no padding, so equal records have equal
 * bytes. A member named `cache` is a function of the state: it is neither saved nor hashed. */
#ifndef RETICK_ENGINE_RECORDS_H
#define RETICK_ENGINE_RECORDS_H

#include <stddef.h>

#include <retick/body.h>

#include "engine/base/bounds.h"
#include "engine/collide/manifold.h"
#include "fixed/arith_vector.h"

/* The values are stored in snapshots. */
typedef enum record_kind {
    RECORD_SETTINGS,       /* settings_record; key 0 */
    RECORD_BODY,           /* body_record; keyed by the body's id */
    RECORD_MOTION,         /* motion_record; one for each body */
    RECORD_JOINT,          /* starts with a joint_link; keyed by the joint's id */
    RECORD_FRAME,          /* number_record: steps taken; key 0 */
    RECORD_COUNTER,        /* number_record: the last count given out; keyed by creator */
    RECORD_RANDOM,         /* number_record: a stream's state; keyed by purpose */
    RECORD_RETIRED_BODY,   /* a destroyed body's body_record, until the next step has reported */
    RECORD_RETIRED_MOTION, /* and its motion_record */
    RECORD_SENSOR,         /* what overlaps a body's sensors; keyed by the body's id */
    RECORD_CHARACTER,      /* keyed by the body's id */
    RECORD_KINDS,

    /* The kinds before this one are all that an island's step can read. */
    PHYSICS_KINDS = RECORD_FRAME,
} record_kind;

enum {
    ANCHOR_BITS = 24,         /* Q7.24 metres: lever arms and radii of gyration */
    INVERSE_RADIUS_BITS = 22, /* Q9.22 per metre */
    SEPARATION_BITS = 26,     /* Q5.26 metres */
    SUBSTEP_TIME_BITS = 38,
    LONGEST_LEVER = 8, /* that the solver's formats hold, in radii of gyration */
    MAX_CONTACTS = 64, /* that one body owns, for each of its shapes */
};

typedef struct number_record {
    uint64_t value;
} number_record;

/* A frame is one or more passes (collide, then solve), each of some substeps. */
typedef struct settings_cache {
    int32_t passes;
    int32_t substeps;     /* of one pass */
    int32_t pass_rate;    /* passes per second */
    int32_t substep_rate; /* substeps per second, 240 or a little more */
    unit pass_time;       /* seconds */
    int32_t substep_time; /* 2^-38 seconds */
} settings_cache;

typedef struct settings_record {
    uint64_t seed;
    rtk_vec3 gravity;
    uint32_t hz;
    uint32_t max_bodies;
    fix16_t sleep_speed;
    fix16_t hit_speed;
    uint16_t sleep;
    uint16_t continuous;
    settings_cache cache;
} settings_record;

typedef struct shape_cache {
    rtk_fine3 offset; /* its place in the body's mass frame */
    rtk_fine_quat rotation;
    fix16_t thickness; /* see shape_measures */
    fix16_t rolling_radius;
} shape_cache;

/* A removed shape is all zero. */
typedef struct shape_record {
    uint64_t tag;
    rtk_vec3 half; /* with `radius`, its dimensions, which only engine/shape interprets */
    fix16_t radius;
    rtk_pose pose; /* on the body, as given */
    fix16_t friction;
    fix16_t restitution;
    fix16_t rolling_resistance;
    fix16_t density;
    uint32_t layers;
    uint32_t mask;
    uint16_t kind; /* rtk_shape_kind */
    uint16_t sensor;
    shape_cache cache;
} shape_record;

typedef struct body_cache {
    rtk_wide mass;      /* 0 unless dynamic */
    rtk_fine3 center;   /* the mass frame on the body; the identity unless dynamic */
    rtk_fine_quat axes; /* ... */
    rtk_fine reach;     /* of the shapes from the centre */
    rtk_fine thickness; /* the least half extent of any solid shape */
    vec3 radii;         /* of gyration, Q7.24; a kinematic body uses its reach */
    vec3 inverse_radii; /* Q9.22 */
    vec3 wobble;        /* unit: (Iy - Iz) / Ix and so on, from Euler's equations */
    uint32_t plain;     /* one shape, centred on the mass frame and in line with it */
    uint32_t stamp;     /* a hash of all that a contact freezes, to tell when that is stale */
    uint16_t round;     /* one centred sphere: turning changes nothing, so it spins in world axes */
    uint16_t has_sensor; /* one of the shapes is a sensor */
} body_cache;

typedef struct body_record {
    uint64_t tag;
    rtk_wide mass;       /* 0: from the densities */
    rtk_inertia inertia; /* zero unless `custom_inertia` */
    fix16_t linear_damping;
    fix16_t angular_damping;
    fix16_t gravity_scale;
    rtk_seat owner;
    uint16_t shape_count;
    uint8_t type; /* rtk_body_type */
    uint8_t locks;
    uint8_t custom_inertia;
    uint8_t enabled;
    uint16_t can_sleep;
    body_cache cache;
    shape_record shapes[];
} body_record;

/* Impulses in contacts are multiplied by 1/mA + 1/mB, which makes them velocities: 2^-28 m per
 * substep. Anchors are in each body's solver frame, and zero on a static side. */
typedef struct contact_point {
    vec3 anchor_a;      /* Q7.24 */
    vec3 anchor_b;      /* Q7.24 */
    int32_t separation; /* Q5.26, when the contact was built */
    int32_t impulse;
} contact_point;

/* A rotation to 14 bits: enough to tell how far a body has turned. */
typedef struct coarse_quat {
    int16_t x, y, z, w;
} coarse_quat;

enum {
    CONTACT_TOUCHING = 1,    /* its begin event is out */
    CONTACT_RECYCLABLE = 2,  /* it stays true while the bodies keep close to the frozen poses */
    CONTACT_OVERLAPPING = 4, /* it began with the shapes in one another, and they still are */
    CONTACT_FLAGS = 7,
};

/* Two shapes that touch, or may within this pass. Body A owns the record. The solver reads it in
 * rows of eight words, from `normal` on. */
typedef struct contact_record {
    rtk_id other;
    rtk_fine3 frozen_offset; /* from A's centre to B's, when it was built */
    coarse_quat frozen_a;
    coarse_quat frozen_b;
    uint32_t stamp; /* of both bodies */
    uint8_t shape_a;
    uint8_t shape_b;
    uint8_t point_count;
    uint8_t flags;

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

    vec3 friction_impulse; /* in world axes */
    int32_t twist_impulse;
    vec3 roll_impulse; /* in world axes */
    int32_t unused;

    contact_point points[];
} contact_record;

enum {
    MOTION_ASLEEP = 1,   /* the step leaves it alone: asleep, static, disabled or at rest */
    MOTION_WOKEN = 2,    /* the next step owes a wake event */
    MOTION_TARGETED = 4, /* it stops when `frames_to_target` has run out */
};

typedef struct motion_cache {
    bounds reach;  /* of the shapes throughout the next pass; empty if they meet nothing */
    mat3 axes;     /* `rotation` */
    vec3 travel;   /* the centre's free flight in the next pass, Q7.24 */
    int32_t swing; /* the furthest that spin can move a point in the next pass, Q7.24 */
    int32_t unused;
} motion_cache;

/* The pose is that of the mass frame. The contacts that the body owns follow the record, ordered by
 * the other body, then by the shapes. Of two dynamic bodies the smaller one owns their contacts. */
typedef struct motion_record {
    motion_cache cache;
    uint8_t flags;
    uint8_t unused;
    uint16_t frames_to_target;
    uint16_t contact_count;
    uint16_t still_substeps;
    uint32_t teleports;
    uint32_t point_count; /* of all the contacts */
    rtk_fine3 center;
    rtk_fine_quat rotation;
    rtk_fine3 velocity;
    rtk_fine3 spin;                 /* in world axes */
    rtk_fine3 acceleration;         /* from the forces of this frame */
    rtk_fine3 angular_acceleration; /* from its torques, in world axes */
} motion_record;

/* What the rest of the engine needs to know of a joint. */
typedef struct joint_link {
    rtk_id body_a;
    rtk_id body_b;
    uint64_t tag;
    uint32_t collide; /* the two bodies still collide */
    rtk_seat owner;
} joint_link;

static inline size_t body_size(uint32_t shape_count) {
    return sizeof(body_record) + shape_count * sizeof(shape_record);
}

static inline size_t contact_size(uint32_t point_count) {
    return sizeof(contact_record) + point_count * sizeof(contact_point);
}

static inline size_t motion_size(uint32_t contact_count, uint32_t point_count) {
    return sizeof(motion_record) + contact_count * sizeof(contact_record) +
           point_count * sizeof(contact_point);
}

static inline const contact_record *first_contact(const motion_record *motion) {
    return (const contact_record *)(const void *)(motion + 1);
}

static inline const contact_record *next_contact(const contact_record *contact) {
    return (const contact_record *)(const void *)(contact->points + contact->point_count);
}

/* Q5.26, when the contact was built. */
static inline int32_t least_separation(const contact_record *contact) {
    int32_t least = contact->points[0].separation;
    for (uint32_t i = 1; i < contact->point_count; i++) {
        least = min32(least, contact->points[i].separation);
    }
    return least;
}

static inline bool is_asleep(const motion_record *motion) {
    return (motion->flags & MOTION_ASLEEP) != 0;
}

static inline bool is_solid(const shape_record *shape) {
    return shape->kind != RTK_SHAPE_NONE && !shape->sensor;
}

/* The least half extent. */
static inline rtk_fine shape_thickness(const shape_record *shape) {
    return fine_from_fix16(shape->cache.thickness);
}

/* Adds a value to a stamp. */
static inline uint32_t stir(uint32_t stamp, uint32_t value) {
    uint32_t mixed = (stamp ^ value) * UINT32_C(0x9E3779B1);
    return mixed ^ mixed >> 15;
}

static inline bool filters_agree(const shape_record *a, const shape_record *b) {
    return (a->layers & b->mask) != 0 && (b->layers & a->mask) != 0;
}

#endif
