/* A batch of contacts laid out in lanes, and what every kernel does with it. Include a lane back
 * end first.
 *
 * A row's velocity is  u = n.(vB - vA) + jA.wA + jB.wB,  where j = (r x n) / radius of gyration on
 * each axis, negated for A. An impulse d on it changes each body by its share:  v += +-n share d,
 * w += j share d.  So it changes row k by G d, where  G = n.nk + sum of share j.jk.  */
#ifndef RETICK_ENGINE_SOLVE_ROWS_H
#define RETICK_ENGINE_SOLVE_ROWS_H

#include "engine/solve/kernels.h"
#include "fixed/lane.h"

enum {
    COUPLING_BITS = 23, /* G is Q8.23 */
    VELOCITY_WORDS = 6,
    SEPARATION_SHIFT = FINE_BITS - SEPARATION_BITS,
    MOST_IMPULSE = 1 << 28,            /* of one point among several */
    MOST_LONE_IMPULSE = (1 << 30) - 1, /* of the only point, and of any sum */
    FIRST_IMPULSE = offsetof(contact_record, normal_impulses) / sizeof(int32_t), /* in its row */
};

typedef struct lane_velocity {
    lane3 linear;
    lane3 angular;
} lane_velocity;

typedef struct point_row {
    lane3 jacobian[SIDES];     /* unit */
    lane coupling[MAX_POINTS]; /* with the points up to this one */
    lane mass;                 /* unit: 1 / G, or 0 where the lane has no such point */
    lane separation;           /* Q5.26 */
    lane impulse;
} point_row;

/* Two rows in the tangent plane, whose impulses share a circular limit. */
typedef struct planar_rows {
    lane3 jacobian[SIDES][2];
    lane mass;
    lane limit; /* unit: as a ratio to the normal impulse */
    lane impulse[2];
} planar_rows;

/* Follows the points, unless there is only one and it needs nothing rare. */
typedef struct twist_row {
    lane3 jacobian[SIDES];
    lane mass;
    lane limit;
    lane impulse;
} twist_row;

/* Follows the twist row of a batch that needs rolling, locks or a conveyor. */
typedef struct rare_rows {
    planar_rows roll;
    lane3 unlocked[SIDES]; /* masks of the linear axes */
    lane3 free_spin[SIDES][3];
    lane surface_slip[2]; /* along the tangents */
} rare_rows;

typedef struct batch {
    lane3 normal;
    lane3 tangent[2];
    lane share_a;
    lane point_count;
    lane cap;          /* of a point's impulse */
    lane impact_speed; /* negated */
    lane total;        /* the normal impulse so far, divided by 2^TOTAL_SHIFT */
    lane lifted;       /* a mask of those with NEEDS_LIFTING, if there are any */
    planar_rows friction;
    uint32_t offset[SIDES][LANES]; /* of the solver bodies, in bytes */
    point_row points[];
} batch;

/* A batch as one kernel sees it. Each kernel is compiled for every `points` and `sides`. */
typedef struct view {
    batch *rows;
    uint8_t *bodies;
    int points;
    int sides; /* 1 where every B is the ground */
    uint32_t needs;
} view;

/* The hint keeps the rare work out of the way of the rest, and out of its registers. */
static ALWAYS_INLINE bool rarely_needs(view v, uint32_t work) {
#if defined(__GNUC__)
    return __builtin_expect((v.needs & work) != 0, 0) != 0;
#else
    return (v.needs & work) != 0;
#endif
}

static ALWAYS_INLINE const constraint *member_in(const batch_plan *plan, int lane_index) {
    return plan->members[lane_index < plan->count ? lane_index : plan->count - 1];
}

static ALWAYS_INLINE twist_row *twist_row_of(view v) {
    return (twist_row *)(void *)(v.rows->points + v.points);
}

static ALWAYS_INLINE rare_rows *rare_rows_of(view v) {
    return (rare_rows *)(void *)(twist_row_of(v) + 1);
}

static ALWAYS_INLINE bool has_twist(view v) {
    return v.points > 1 || rarely_needs(v, NEEDS_ROLLING);
}

static ALWAYS_INLINE lane has_point(view v, int index) {
    return lane_greater(v.rows->point_count, lane_of(index));
}

static ALWAYS_INLINE lane3 lane3_at(const lane *words) {
    return (lane3){words[0], words[1], words[2]};
}

/* Some words of one body's velocity, side by side. */
static ALWAYS_INLINE lane words_of(const solver_velocity *row, int first) {
    return lane_load_packed((const int32_t *)(const void *)row + first);
}

static ALWAYS_INLINE void set_words(solver_velocity *row, int first, lane words) {
    lane_store_packed((int32_t *)(void *)row + first, words);
}

/* One row from each lane's solver body, `member` bytes into it. */
static ALWAYS_INLINE void gather_bodies(view v, int side, size_t member, lane *words) {
    forget_loads();
    const void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = v.bodies + member + v.rows->offset[side][i];
    }
    lane_gather(rows, words);
}

static ALWAYS_INLINE void load_velocities(view v, size_t member, lane_velocity bodies[SIDES]) {
    bodies[SIDE_B] = (lane_velocity){lane3_zero(), lane3_zero()};
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        lane words[ROW_WORDS];
        gather_bodies(v, side, member, words);
        bodies[side] = (lane_velocity){lane3_at(words), lane3_at(words + 3)};
    }
}

static ALWAYS_INLINE void store_velocity(view v, int side, size_t member, lane_velocity body) {
    forget_loads();
    void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = v.bodies + member + v.rows->offset[side][i];
    }
    const lane words[ROW_WORDS] = {body.linear.x,  body.linear.y,  body.linear.z, body.angular.x,
                                   body.angular.y, body.angular.z, lane_zero(),   lane_zero()};
    lane_scatter(rows, words);
}

/* A kinematic body may be in several batches at once, so it is never written. */
static ALWAYS_INLINE void store_velocities(view v, size_t member,
                                           const lane_velocity bodies[SIDES]) {
    store_velocity(v, SIDE_A, member, bodies[SIDE_A]);
    if (v.sides == SIDES && (v.needs & NEEDS_DYNAMIC_B) != 0) {
        store_velocity(v, SIDE_B, member, bodies[SIDE_B]);
    }
}

static ALWAYS_INLINE lane3 relative_velocity(const lane_velocity bodies[SIDES]) {
    return lane3_sub(bodies[SIDE_B].linear, bodies[SIDE_A].linear);
}

static ALWAYS_INLINE wide turning_speed(view v, const lane_velocity bodies[SIDES],
                                        const lane3 *jacobian_a, const lane3 *jacobian_b) {
    wide speed = wide_dot(*jacobian_a, bodies[SIDE_A].angular);
    return v.sides == SIDES ? wide_add(speed, wide_dot(*jacobian_b, bodies[SIDE_B].angular))
                            : speed;
}

/* How fast each point opens. */
static ALWAYS_INLINE void point_speeds(view v, const lane_velocity bodies[SIDES], lane *speeds) {
    forget_loads();
    wide linear = wide_dot(v.rows->normal, relative_velocity(bodies));
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        const lane3 *jacobian = v.rows->points[i].jacobian;
        wide turning = turning_speed(v, bodies, &jacobian[SIDE_A], &jacobian[SIDE_B]);
        speeds[i] = narrow(wide_add(linear, turning), UNIT_BITS);
    }
}

static ALWAYS_INLINE lane coupling_of(view v, int i, int k) {
    return i > k ? v.rows->points[i].coupling[k] : v.rows->points[k].coupling[i];
}

/* Against the ground, A's share is all of it. B's is the rest, which needs no product of its own.
 */
static ALWAYS_INLINE lane share_for(view v, int side, lane impulse) {
    lane of_a = v.sides == SIDES ? lane_scale(impulse, v.rows->share_a) : impulse;
    return side == SIDE_A ? of_a : lane_sub(impulse, of_a);
}

static ALWAYS_INLINE void shove(view v, int side, lane_velocity *body, lane3 push) {
    if (rarely_needs(v, NEEDS_LOCKS)) {
        push = lane3_and(push, rare_rows_of(v)->unlocked[side]);
    }
    body->linear = side == SIDE_A ? lane3_sub(body->linear, push) : lane3_add(body->linear, push);
}

static ALWAYS_INLINE void apply_normal(view v, lane_velocity bodies[SIDES], const lane *impulses) {
    forget_loads();
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        lane3 jacobians[MAX_POINTS];
        lane shares[MAX_POINTS];
        lane sum = lane_zero();
        UNROLLED
        for (int i = 0; i < v.points; i++) {
            jacobians[i] = v.rows->points[i].jacobian[side];
            shares[i] = share_for(v, side, impulses[i]);
            sum = lane_add(sum, shares[i]);
        }
        shove(v, side, &bodies[side], lane3_scale(v.rows->normal, sum));
        bodies[side].angular =
            lane3_add(bodies[side].angular, lane3_combine(jacobians, shares, v.points));
    }
}

/* Friction `slides`; rolling resistance only turns. */
static ALWAYS_INLINE void apply_planar(view v, lane_velocity bodies[SIDES], const planar_rows *rows,
                                       const lane impulses[2], bool slides) {
    forget_loads();
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        const lane shares[2] = {share_for(v, side, impulses[0]), share_for(v, side, impulses[1])};
        if (slides) {
            shove(v, side, &bodies[side], lane3_combine(v.rows->tangent, shares, 2));
        }
        bodies[side].angular =
            lane3_add(bodies[side].angular, lane3_combine(rows->jacobian[side], shares, 2));
    }
}

static ALWAYS_INLINE void apply_twist(view v, lane_velocity bodies[SIDES], lane impulse) {
    forget_loads();
    UNROLLED
    for (int side = 0; side < v.sides; side++) {
        lane3 turn = lane3_scale(twist_row_of(v)->jacobian[side], share_for(v, side, impulse));
        bodies[side].angular = lane3_add(bodies[side].angular, turn);
    }
}

#endif
