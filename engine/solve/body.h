/* A body as the solver sees it.
 *
 * Three choices keep every quantity in 32 bits, whatever the size and mass:
 *  - Velocity is length per substep, in 2^-28 m, so the time step leaves the inner loops.
 *  - Spin is kept in the body's solver frame and multiplied, axis by axis, by the radius of
 *    gyration. That makes it a velocity too, and the inertia tensor the identity.
 *  - Impulses are multiplied by 1/mA + 1/mB, so mass enters only as each body's share of them. */
#ifndef RETICK_ENGINE_SOLVE_BODY_H
#define RETICK_ENGINE_SOLVE_BODY_H

#include "engine/state/records.h"

enum {
    SIDE_A,
    SIDE_B,
    SIDES
};

enum {
    JACOBIAN_SHIFT = ANCHOR_BITS + INVERSE_RADIUS_BITS - UNIT_BITS /* from arm times 1 / radius */
};

/* A time within a pass, in substeps. Q4.27. */
typedef unit substep_count;

/* Eight words, which the kernels move as one row. */
typedef struct solver_velocity {
    vec3 linear;
    vec3 angular;
    int32_t unused[2];
} solver_velocity;

/* The solver frame is the mass frame at the start of the pass, or the world's axes for a round
 * body. Two rows of eight words. */
typedef struct solver_frame {
    mat3 axes;
    vec3 inverse_radii; /* Q9.22 */
    vec3 gravity;       /* what gravity and forces add to the velocity in a substep */
    int32_t locks;      /* RTK_LOCK_ bits */
} solver_frame;

typedef struct symmetric3 {
    unit xx, yy, zz, xy, xz, yz;
} symmetric3;

typedef struct solver_body {
    solver_velocity velocity;
    solver_velocity moved; /* the velocity that this substep moved at */

    /* Each substep begins by adding `velocity - base` again, which stands for gravity and the
     * contacts' warm start. Any other impulse must be added to both. */
    solver_velocity base;
    solver_velocity travel; /* the sum of `moved` so far */
    solver_velocity limit;
    solver_frame frame;
    symmetric3 free_spin; /* projects an angular Jacobian onto what the locks allow */
    uint32_t slot;
    uint32_t struck; /* one more than its place among the struck bodies, or 0 */
} solver_body;

_Static_assert(sizeof(solver_body) == 256, "`velocity` and `moved` must share a cache line");

static inline solver_velocity velocity_add(solver_velocity a, solver_velocity b) {
    return (solver_velocity){.linear = vec3_add(a.linear, b.linear),
                             .angular = vec3_add(a.angular, b.angular)};
}

static inline solver_velocity velocity_sub(solver_velocity a, solver_velocity b) {
    return (solver_velocity){.linear = vec3_sub(a.linear, b.linear),
                             .angular = vec3_sub(a.angular, b.angular)};
}

static inline solver_velocity velocity_scale(solver_velocity v, unit ratio) {
    return (solver_velocity){.linear = vec3_scale(v.linear, ratio, UNIT_BITS),
                             .angular = vec3_scale(v.angular, ratio, UNIT_BITS)};
}

static inline vec3 vec3_within(vec3 v, vec3 limit) {
    return (vec3){clamp32(v.x, -limit.x, limit.x), clamp32(v.y, -limit.y, limit.y),
                  clamp32(v.z, -limit.z, limit.z)};
}

static inline solver_velocity velocity_within(solver_velocity v, const solver_velocity *limit) {
    return (solver_velocity){.linear = vec3_within(v.linear, limit->linear),
                             .angular = vec3_within(v.angular, limit->angular)};
}

/* How fast one row opens; see rows.h. */
static ALWAYS_INLINE int32_t row_speed(vec3 linear, const vec3 angular[SIDES],
                                       const solver_velocity *a, const solver_velocity *b) {
    uint64_t sum = (uint64_t)vec3_dot_wide(linear, vec3_sub(b->linear, a->linear)) +
                   (uint64_t)vec3_dot_wide(angular[SIDE_A], a->angular) +
                   (uint64_t)vec3_dot_wide(angular[SIDE_B], b->angular);
    return (int32_t)shift_down((int64_t)sum, UNIT_BITS);
}

/* Axis by axis, for products below 2^63. */
static inline rtk_fine3 times_each(rtk_fine3 v, vec3 factors, int bits) {
    return fine3_shift_down((rtk_fine3){v.x * factors.x, v.y * factors.y, v.z * factors.z}, bits);
}

/* An angular travel, in radians about each of the solver frame's axes. */
static inline rtk_fine3 radians_turned(vec3 travel, const body_record *body) {
    return times_each(vec3_widen(travel), body->cache.inverse_radii, INVERSE_RADIUS_BITS);
}

static inline symmetric3 symmetric_part(mat3 m) {
    return (symmetric3){m.x.x, m.y.y, m.z.z, m.x.y, m.x.z, m.y.z};
}

static inline mat3 free_spin_of(const solver_body *body) {
    symmetric3 s = body->free_spin;
    return (mat3){{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}

static ALWAYS_INLINE vec3 unlocked_spin(const solver_body *body, vec3 scaled) {
    if ((body->frame.locks & RTK_LOCK_SPIN) == 0) {
        return scaled;
    }
    mat3 free_spin = free_spin_of(body);
    return mat3_to_local(&free_spin, scaled);
}

/* Some direction at right angles to a normal. */
static inline vec3 any_tangent(vec3 normal) {
    int64_t length = 0;
    rtk_fine3 across = abs64(normal.x) > UNIT_ONE / 2 ? (rtk_fine3){normal.y, -normal.x, 0}
                                                      : (rtk_fine3){0, normal.z, -normal.y};
    return rtk_direction_of(across, &length);
}

/* Stands for every static body: at rest, with no inverse radii. */
enum {
    GROUND_BODY = 0
};

/* mB / (mA + mB): how much of a shared impulse moves A. One of the two is dynamic. */
static inline unit share_of(const body_record *a, const body_record *b) {
    if (a->cache.mass == 0 || b->cache.mass == 0) {
        return a->cache.mass == 0 ? 0 : UNIT_ONE;
    }
    if (a->cache.mass == b->cache.mass) {
        return UNIT_ONE / 2;
    }
    return (unit)rtk_mul_div(b->cache.mass, UNIT_ONE, a->cache.mass + b->cache.mass);
}

/* A soft constraint, after Erin Catto's soft step: a spring and damper as a bias and a scale. */
typedef struct softness {
    unit rate;       /* the fraction of the error to remove in a substep */
    unit mass_scale; /* multiplies the accumulated impulse */
} softness;

static inline softness softness_of(fix16_t hertz, fix16_t damping_ratio, int32_t substep_rate) {
    const int64_t two_pi = 843314857; /* unit */
    int64_t x = shift_down(two_pi * hertz, FIX16_BITS) / substep_rate;
    int64_t a = shift_up(damping_ratio, UNIT_BITS - FIX16_BITS + 1) + x;
    int64_t xa = rtk_mul_shift(x, a, UNIT_BITS);
    return (softness){(unit)rtk_mul_div(x, UNIT_ONE, max64(a, 1)),
                      (unit)rtk_mul_div(xa, UNIT_ONE, UNIT_ONE + xa)};
}

#endif
