/* The rows of one joint, made orthonormal in the mass metric and solved as a block.
 *
 * A row's Jacobian, weighted by the roots of the bodies' inverse masses, is a vector of nine
 * numbers: the relative velocity and the two spins. Gram-Schmidt turns the locked rows into unit
 * directions that do not disturb each other, so one sweep solves them exactly, however the masses
 * and the arms compare. Each other row, a drive, loses its parts along those directions. It then
 * moves the bodies only as the joint allows, and meets their true inertia. */
#ifndef RETICK_ENGINE_JOINT_BLOCK_H
#define RETICK_ENGINE_JOINT_BLOCK_H

#include "engine/joint/record.h"
#include "engine/joint/solver.h"

enum {
    MAX_LOCKED_ROWS = 6,
    MAX_ROWS = 3 + DRIVE_KINDS, /* of a ball joint */
    ROW_PARTS = 1 + SIDES,      /* linear, then each side's angular */
};

/* Speeds and impulses are in 2^-28 m per substep. An angular row is multiplied by the block's
 * lever, which makes it linear too. */
typedef struct joint_row {
    /* The caller's part */
    vec3 axis;        /* unit, in the world */
    bool angular;     /* about the axis, not along it */
    drive_kind drive; /* unless the row is locked */
    rtk_fine error;   /* how far it is past its rest; for a limit or a motor, past zero */
    rtk_fine drift;   /* what a substep adds to the error at speed 0, as anchors move in arcs */
    int64_t impulse;  /* along the axis, before rtk_block_load() and after rtk_block_unload() */

    vec3 moment[SIDES];                /* in the solver frames, Q7.24 */
    vec3 direction[ROW_PARTS];         /* orthonormal, Q1.30 */
    int64_t coupling[MAX_LOCKED_ROWS]; /* the row's parts along earlier directions, Q36.27 */
    int64_t length;                    /* and along its own; 0 if nothing can move that way */
    int64_t inverse_length;
    int32_t total; /* the impulse along the direction */
} joint_row;

typedef struct block_side {
    solver_body *body;
    bool dynamic;
    unit root_share;
    vec3 linear_gain;  /* unit: from a direction's linear part to this side's velocity */
    vec3 angular_gain; /* Q9.22: from a moment to a direction's angular part */
} block_side;

typedef struct joint_block {
    block_side sides[SIDES];
    vec3 linear_weight; /* unit: from an axis to a direction's linear part */
    int32_t lever;      /* Q7.24 */
    int64_t least_length;
    uint32_t locked_count; /* these rows come first */
    uint32_t count;
    joint_row rows[MAX_ROWS];
} joint_block;

/* One of the ends is dynamic. */
void rtk_block_prepare(joint_block *block, const joint_end *a, const joint_end *b);

/* Append a row. The arms, Q7.24, lead from the centres to where it acts. */
joint_row *rtk_block_add_linear(joint_block *block, vec3 axis, const vec3 arms[SIDES]);
joint_row *rtk_block_add_angular(joint_block *block, vec3 axis);

/* Finds the rows' directions, and their totals from their impulses. */
void rtk_block_load(joint_block *block);

/* Finds the rows' impulses from their totals. */
void rtk_block_unload(joint_block *block);

/* Applies the totals once more. */
void rtk_block_warm_start(const joint_block *block);

/* Brings the locked rows to the given speeds, as nearly as `mass_scale` allows. */
void rtk_block_solve_locked(joint_block *block, const rtk_fine *speeds, unit mass_scale);

rtk_fine rtk_block_speed(const joint_block *block, const joint_row *row);

/* Applies the difference between a row's total and the new one. */
void rtk_block_set_total(const joint_block *block, joint_row *row, int64_t total);

/* Axis by axis, a * b / 2^bits in 64 bits. */
static inline rtk_fine3 multiply_wide(vec3 a, vec3 b, int bits) {
    return (rtk_fine3){shift_down((int64_t)a.x * b.x, bits), shift_down((int64_t)a.y * b.y, bits),
                       shift_down((int64_t)a.z * b.z, bits)};
}

#define MAX_ROW_VALUE (INT64_C(1) << 56)

/* value * ratio for any Q36.27 ratio. It saturates low enough that the results can be added. */
static inline int64_t times_ratio(int64_t value, int64_t ratio) {
    if ((magnitude64(value) | magnitude64(ratio)) <= INT32_MAX) {
        return shift_down(value * ratio, UNIT_BITS);
    }
    return clamp64(rtk_mul_shift(value, ratio, UNIT_BITS), -MAX_ROW_VALUE, MAX_ROW_VALUE);
}

/* The total at which a row would be slower by `excess`. */
static inline int64_t total_without(const joint_row *row, rtk_fine excess) {
    return row->total - times_ratio(excess, row->inverse_length);
}

/* In the world, from a solver body's scaled spin or the sum of it. */
static inline rtk_fine3 turn_of(const solver_body *body, vec3 angular) {
    rtk_fine3 turn = multiply_wide(angular, body->frame.inverse_radii, INVERSE_RADIUS_BITS);
    return fine3_to_world(&body->frame.axes, turn);
}

/* Of B's centre, seen from A's. */
static inline rtk_fine3 relative_velocity(const joint_block *block) {
    return fine3_sub(vec3_widen(block->sides[SIDE_B].body->velocity.linear),
                     vec3_widen(block->sides[SIDE_A].body->velocity.linear));
}

/* An angle in the units of an angular row. */
static inline rtk_fine arc_of(const joint_block *block, rtk_fine angle) {
    return shift_down(angle * block->lever, ANCHOR_BITS);
}

#endif
