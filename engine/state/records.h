/* The records that make up a world's state.
 *
 * A record is named by its kind and a 64-bit key. It has no padding, so equal records have equal
 * bytes. A member named `cache` is a function of the state: it is neither saved nor hashed. */
#ifndef RETICK_ENGINE_RECORDS_H
#define RETICK_ENGINE_RECORDS_H

#include <stddef.h>

#include <retick/body.h>

#include "engine/base/bounds.h"
#include "engine/state/contact_records.h"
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
    RECORD_MANIFOLDS,      /* manifold_list; one for each motion that has contacts */
    RECORD_JOINT_RESULT,   /* keyed by the joint's id, once a step has solved it */
    RECORD_IGNORED,        /* the bodies that a body passes through; keyed by its id */
    RECORD_VEHICLE,        /* a body's wheels; keyed by its id */
    RECORD_DRIVING,        /* and their controls and motion */
    RECORD_FORCES,         /* forces_record; keyed by the body's id, until a step has spent them */
    RECORD_KINDS,
} record_kind;

enum {
    INVERSE_RADIUS_BITS = 22, /* Q9.22 per metre */
    SUBSTEP_TIME_BITS = 38,
    LONGEST_LEVER = 8, /* that the solver's formats hold, in radii of gyration */
};

typedef struct number_record {
    uint64_t value;
} number_record;

/* A frame is one or more passes (collide, then solve), each of some substeps. */
typedef struct settings_cache {
    int32_t passes;
    int32_t substeps;         /* of one pass */
    int32_t pass_rate;        /* passes per second */
    int32_t substep_rate;     /* substeps per second, 240 or a little more */
    unit pass_time;           /* seconds */
    int32_t substep_time;     /* 2^-38 seconds */
    uint32_t materials_stamp; /* a hash of how materials combine; 0 for the defaults */
    vec3 substep_fall;        /* what gravity adds to a velocity, in the solver's units */
    rtk_fine3 mean_fall;      /* and to the mean velocity of a pass, in m/s */
} settings_cache;

/* What holds between two materials. */
typedef struct pair_record {
    uint32_t lower;
    uint32_t higher;
    fix16_t friction;
    fix16_t restitution;
} pair_record;

typedef struct settings_record {
    uint64_t seed;
    rtk_vec3 gravity;
    uint32_t hz;
    uint32_t max_bodies;
    fix16_t sleep_speed;
    fix16_t hit_speed;
    uint16_t sleep;
    uint16_t continuous;
    uint8_t friction_combine; /* rtk_combine */
    uint8_t restitution_combine;
    uint16_t pair_count;
    uint32_t unused;
    settings_cache cache;
    pair_record pairs[]; /* in rising order */
} settings_record;

/* In the units of bounds, less the body's `tree_shift` low bits. Both ends are inside. */
typedef struct coarse_box {
    int16_t low[3];
    int16_t high[3];
} coarse_box;

typedef struct shape_node {
    coarse_box box;
    uint16_t children[2];
} shape_node;

typedef struct shape_cache {
    rtk_fine3 offset; /* the place of its solid's centre in the body's mass frame */
    rtk_fine_quat rotation;
    fix16_t thickness; /* see shape_measures */
    fix16_t rolling_radius;
    const rtk_baked *baked; /* the store's geometry of that name, or null */
    rtk_vec3 half;          /* its solid's */
    coarse_box leaf;        /* of a compound's tree: see compound.h */
    shape_node node;        /* some node of that tree */
#if UINTPTR_MAX == UINT32_MAX
    uint32_t unused;
#endif
} shape_cache;

/* See rtk_surface. */
typedef struct shape_rules {
    rtk_vec3 velocity;
    rtk_vec3 solid_side; /* zero unless it is one-way */
    uint64_t material;
} shape_rules;

/* A removed shape is all zero. */
typedef struct shape_record {
    uint64_t tag;
    rtk_vec3 half; /* with `radius`, its dimensions; or the scale of its baked geometry */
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
    rtk_content_name baked; /* zero unless the kind is baked */
    shape_rules rules;
    shape_cache cache;
} shape_record;

typedef struct body_cache {
    rtk_wide mass;        /* 0 unless dynamic */
    rtk_fine3 center;     /* the mass frame on the body; the identity unless dynamic */
    rtk_fine_quat axes;   /* ... */
    rtk_fine reach;       /* of the shapes from the centre */
    rtk_fine thickness;   /* the least half extent of any solid shape */
    vec3 radii;           /* of gyration, Q7.24; a kinematic body uses its reach */
    vec3 inverse_radii;   /* Q9.22 */
    vec3 wobble;          /* unit: (Iy - Iz) / Ix and so on, from Euler's equations */
    uint8_t plain;        /* one shape, centred on the mass frame and in line with it */
    uint8_t collides;     /* one of the shapes is solid, and its filter admits something */
    uint8_t has_conveyor; /* one of the shapes has a surface velocity */
    uint8_t has_one_way;
    uint32_t stamp; /* a hash of all that a contact freezes, to tell when that is stale */
    uint8_t axle;   /* of a wheel: a bit for the axis about which turning changes nothing; or 0 */
    uint8_t round;  /* one centred sphere: turning changes nothing, so it spins in world axes */
    uint8_t has_sensor; /* one of the shapes is a sensor */
    uint8_t tree_shift; /* see coarse_box */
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
    int64_t dominance;
    body_cache cache;
    shape_record shapes[];
} body_record;

enum {
    MOTION_ASLEEP = 1,   /* the step leaves it alone: asleep, static, disabled or at rest */
    MOTION_WOKEN = 2,    /* the next step owes a wake event */
    MOTION_TARGETED = 4, /* it stops when `frames_to_target` has run out */
};

typedef struct motion_cache {
    bounds swept_bounds; /* of the shapes throughout the next pass; empty if they meet nothing */
    mat3 axes;           /* `rotation` */
    vec3 travel;         /* the centre's free flight in the next pass, Q7.24 */
    int32_t swing;       /* the furthest that spin can move a point in the next pass, Q7.24 */
    int32_t unused;
} motion_cache;

/* The pose is that of the mass frame. The contacts that the body owns follow the record, ordered by
 * the other body, the shapes and the part. Of two dynamic bodies the smaller one owns their
 * contacts. */
typedef struct motion_record {
    motion_cache cache;
    uint8_t flags;
    uint8_t unused;
    uint16_t frames_to_target;
    uint16_t contact_count;
    uint16_t still_substeps;
    uint32_t teleports;
    uint32_t spare; /* zero */
    rtk_fine3 center;
    rtk_fine_quat rotation;
    rtk_fine3 velocity;
    rtk_fine3 spin; /* in world axes */
} motion_record;

/* What this frame's forces and torques do to a dynamic body. Most have none, and so no record. The
 * cache of the body's motion allows for them. */
typedef struct forces_record {
    rtk_fine3 acceleration;
    rtk_fine3 angular_acceleration; /* in world axes */
} forces_record;

/* What the rest of the engine needs to know of a joint. */
typedef struct joint_link {
    rtk_id body_a;
    rtk_id body_b;
    uint64_t tag;
    uint32_t collide; /* the two bodies still collide */
    rtk_seat owner;
} joint_link;

/* Whether records of that kind are body_records. */
static inline bool is_body_kind(uint32_t kind) {
    return kind == RECORD_BODY || kind == RECORD_RETIRED_BODY;
}

static inline size_t settings_size(uint32_t pair_count) {
    return sizeof(settings_record) + pair_count * sizeof(pair_record);
}

static inline size_t body_size(uint32_t shape_count) {
    return sizeof(body_record) + shape_count * sizeof(shape_record);
}

static inline size_t motion_size(uint32_t contact_count) {
    return sizeof(motion_record) + contact_count * sizeof(contact_record);
}

static inline const contact_record *contacts_of(const motion_record *motion) {
    return (const contact_record *)(const void *)(motion + 1);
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

static inline uint32_t stir_all(uint32_t stamp, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        stamp = stir(stir(stamp, (uint32_t)values[i]), (uint32_t)(values[i] >> 32));
    }
    return stamp;
}

static inline bool filters_agree(const shape_record *a, const shape_record *b) {
    return (a->layers & b->mask) != 0 && (b->layers & a->mask) != 0;
}

#endif
