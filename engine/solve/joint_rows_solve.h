/* How the lanes solve one batch of joints: projected Gauss-Seidel, with one sweep before the bodies
 * move and one after. The rows are rebuilt after every move, since an impulse along a stale row
 * would add energy.
 *
 * A net's pivots take Erin Catto's soft step, as contacts do. A stiff spring removes the errors in
 * the first sweep, and the second takes back the speed that it gave.
 *
 * A figure's joints resist turning too, and its thin limbs make the sweeps converge slowly. With
 * such a spring it could shake itself to pieces. So its two sweeps are rigid, and the second is the
 * first in reverse (symmetric Gauss-Seidel), which cannot excite anything. A third sweep removes
 * the errors by correcting the move, and gives no speed (split impulses). */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ROWS_SOLVE_H
#define RETICK_ENGINE_SOLVE_JOINT_ROWS_SOLVE_H

#include "engine/solve/joint_rows_bodies.h"

enum {
    MOST_ANGLE_REMOVED = UNIT_ONE / 8, /* radians, in one substep */

    /* The third sweep leaves this much error, and at the anchors as much times the lever. Otherwise
     * it would go on pressing limbs into the ground, and a figure might never come to rest. */
    SLOP_ANGLE = UNIT_ONE / 128,

    MOST_ANCHOR_SPEED = 1 << 27, /* that one pass removes; L times it must fit */
    MOST_TURNING_SPEED = 1 << 23 /* likewise, times the greatest mass */
};

static ALWAYS_INLINE turning_rows *turning_rows_of(anchor_rows *rows) {
    return (turning_rows *)(void *)(rows->turning + JACOBIANS);
}

static ALWAYS_INLINE void apply_anchor_impulse(const anchor_rows *rows, bool balls,
                                               lane_velocity bodies[SIDES], lane3 impulse) {
    lane3 of_a = lane3_scale(impulse, rows->share_a);
    const lane3 shares[] = {of_a, lane3_sub(impulse, of_a)};
    bodies[SIDE_A].linear = lane3_sub(bodies[SIDE_A].linear, shares[SIDE_A]);
    bodies[SIDE_B].linear = lane3_add(bodies[SIDE_B].linear, shares[SIDE_B]);
    UNROLLED
    for (size_t side = 0; side < SIDES; side++) {
        const lane parts[] = {shares[side].x, shares[side].y, shares[side].z};
        lane3 turn = balls ? lane3_cross(rows->turning[side], shares[side])
                           : lane3_combine(jacobians_of(rows, side), parts, 3);
        bodies[side].angular = lane3_add(bodies[side].angular, turn);
    }
}

static ALWAYS_INLINE lane angular_speed(const lane3 *of_a, const lane3 *of_b,
                                        const lane_velocity bodies[SIDES]) {
    return narrow(
        wide_add(wide_dot(*of_a, bodies[SIDE_A].angular), wide_dot(*of_b, bodies[SIDE_B].angular)),
        UNIT_BITS);
}

/* What the bodies' spins add to the anchors' relative velocity. */
static ALWAYS_INLINE lane3 anchor_swing(const anchor_rows *rows, bool balls,
                                        const lane_velocity bodies[SIDES]) {
    if (balls) {
        return lane3_add(lane3_cross(bodies[SIDE_A].angular, rows->turning[SIDE_A]),
                         lane3_cross(bodies[SIDE_B].angular, rows->turning[SIDE_B]));
    }
    const lane3 *of_a = jacobians_of(rows, SIDE_A);
    const lane3 *of_b = jacobians_of(rows, SIDE_B);
    return (lane3){angular_speed(of_a, of_b, bodies), angular_speed(of_a + 1, of_b + 1, bodies),
                   angular_speed(of_a + 2, of_b + 2, bodies)};
}

/* G^-1 times a speed. */
static ALWAYS_INLINE lane3 anchor_impulse_for(const anchor_rows *rows, lane3 u) {
    u.y = lane_sub(u.y, lane_scale(u.x, rows->lower[0]));
    u.z =
        lane_sub(u.z, narrow(wide_add(wide_mul(u.x, rows->lower[1]), wide_mul(u.y, rows->lower[2])),
                             UNIT_BITS));
    u = lane3_multiply(u, rows->mass, UNIT_BITS);
    u.y = lane_sub(u.y, lane_scale(u.z, rows->lower[2]));
    u.x =
        lane_sub(u.x, narrow(wide_add(wide_mul(u.y, rows->lower[0]), wide_mul(u.z, rows->lower[1])),
                             UNIT_BITS));
    return u;
}

/* A spring also wants a share of the gap closed. */
static ALWAYS_INLINE void solve_anchors(anchor_rows *rows, bool balls, lane_velocity bodies[SIDES],
                                        const softness *spring) {
    lane3 speed = lane3_add(relative_velocity(bodies), anchor_swing(rows, balls, bodies));
    if (spring != NULL) {
        lane rate = lane_of(spring->rate);
        lane3 bias = lane3_multiply(rows->gap, (lane3){rate, rate, rate},
                                    UNIT_BITS + ANCHOR_BITS - FINE_BITS);
        speed = lane3_add(speed, lane3_clamp(bias, lane_of(MAX_LINEAR_CORRECTION)));
    }
    lane3 wanted = lane3_sub(
        rows->impulse, anchor_impulse_for(rows, lane3_clamp(speed, lane_of(MOST_ANCHOR_SPEED))));
    if (spring != NULL) {
        wanted = lane3_scale(wanted, lane_of(spring->mass_scale));
    }
    wanted = lane3_clamp(wanted, lane_of(MAX_LANE_IMPULSE));
    apply_anchor_impulse(rows, balls, bodies, lane3_sub(wanted, rows->impulse));
    rows->impulse = wanted;
}

static ALWAYS_INLINE void apply_turning_impulse(const turning_rows *rows, int axis, lane share_a,
                                                lane_velocity bodies[SIDES], lane impulse) {
    lane of_a = lane_scale(impulse, share_a);
    const lane shares[] = {of_a, lane_sub(impulse, of_a)};
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        bodies[side].angular =
            lane3_add(bodies[side].angular, lane3_scale(rows->jacobian[axis][side], shares[side]));
    }
}

static ALWAYS_INLINE lane turning_speed_of(const turning_rows *rows, int axis,
                                           const lane_velocity bodies[SIDES]) {
    return angular_speed(&rows->jacobian[axis][SIDE_A], &rows->jacobian[axis][SIDE_B], bodies);
}

/* The impulse at which an axis would be slower by `excess` than it is under `impulse`. */
static ALWAYS_INLINE lane impulse_without(const turning_rows *rows, int axis, lane impulse,
                                          lane excess) {
    return lane_sub(impulse, lane_mul(lane_clamp(excess, lane_of(MOST_TURNING_SPEED)),
                                      rows->mass[axis], COUPLING_BITS));
}

/* This and the next let a row use the room that it has to its bounds. */
static ALWAYS_INLINE lane cone_impulse(const turning_rows *rows, lane impulse, lane speed) {
    lane excess = lane_add(speed, lane_max(rows->error[TURN_CONE], lane_zero()));
    return lane_and(lane_max(impulse_without(rows, TURN_CONE, impulse, excess), lane_zero()),
                    lane_greater(rows->cone_cosecant, lane_zero()));
}

static ALWAYS_INLINE lane limit_impulse(const turning_rows *rows, lane impulse, lane speed) {
    lane to_lower = lane_add(speed, lane_max(rows->error[TURN_TWIST], lane_zero()));
    lane to_upper = lane_sub(speed, lane_max(rows->error[TURN_LIMIT], lane_zero()));
    lane both =
        lane_add(lane_max(impulse_without(rows, TURN_TWIST, impulse, to_lower), lane_zero()),
                 lane_min(impulse_without(rows, TURN_TWIST, impulse, to_upper), lane_zero()));
    return lane_and(both, lane_greater(rows->limit_cosine, lane_zero()));
}

/* Returns the change. */
static ALWAYS_INLINE lane set_turning_impulse(turning_rows *rows, int row, lane wanted) {
    lane before = rows->impulse[row];
    rows->impulse[row] = lane_clamp(wanted, lane_of(MAX_LANE_IMPULSE));
    return lane_sub(rows->impulse[row], before);
}

/* Returns the change of the row's impulse. */
static ALWAYS_INLINE lane solve_turning_row(turning_rows *rows, int row, lane speed) {
    lane impulse = rows->impulse[row];
    if (row == TURN_CONE || row == TURN_LIMIT) {
        return set_turning_impulse(rows, row,
                                   row == TURN_CONE ? cone_impulse(rows, impulse, speed)
                                                    : limit_impulse(rows, impulse, speed));
    }
    lane wanted = impulse_without(rows, row, impulse, speed);
    lane limited = lane_clamp(wanted, rows->friction);
    return set_turning_impulse(
        rows, row, row == TURN_TWIST ? limited : lane_select(rows->hinge, wanted, limited));
}

/* The twist's friction and its limit share an axis, and so are applied together. */
static ALWAYS_INLINE void solve_turning_axis(turning_rows *rows, int axis, lane share_a,
                                             lane_velocity bodies[SIDES]) {
    if (axis == TURN_CONE && !rows->any_cone) {
        return;
    }
    lane speed = turning_speed_of(rows, axis, bodies);
    lane added = solve_turning_row(rows, axis, speed);
    if (axis == TURN_TWIST) {
        speed = lane_add(speed, lane_mul(added, rows->twist_coupling, COUPLING_BITS));
        added = lane_add(added, solve_turning_row(rows, TURN_LIMIT, speed));
    }
    apply_turning_impulse(rows, axis, share_a, bodies, added);
}

static ALWAYS_INLINE void solve_limb(anchor_rows *rows, lane_velocity bodies[SIDES],
                                     bool in_reverse) {
    static const int axes[TURNING_AXES] = {TURN_Y, TURN_Z, TURN_CONE, TURN_TWIST};
    if (in_reverse) {
        solve_anchors(rows, false, bodies, NULL);
    }
    UNROLLED
    for (int i = 0; i < TURNING_AXES; i++) {
        solve_turning_axis(turning_rows_of(rows), axes[in_reverse ? TURNING_AXES - 1 - i : i],
                           rows->share_a, bodies);
    }
    if (!in_reverse) {
        solve_anchors(rows, false, bodies, NULL);
    }
}

static ALWAYS_INLINE lane beyond(lane error, lane slop) {
    return lane_sub(error, lane_clamp(error, slop));
}

/* How far a move would take a row past a bound to which it has this much room, as a
 * negative number. Of an old error, no more than `most` counts. */
static ALWAYS_INLINE lane overrun(lane room, lane turn, lane slop, lane most) {
    return lane_min(lane_add(turn, lane_max(lane_add(room, slop), lane_negate(most))), lane_zero());
}

static ALWAYS_INLINE void correct_turn(const turning_rows *rows, int axis, lane share_a,
                                       lane_velocity moves[SIDES], lane slop, lane most) {
    lane turn = turning_speed_of(rows, axis, moves);
    lane error;
    if (axis == TURN_CONE) {
        error = lane_and(overrun(rows->error[TURN_CONE], turn, slop, most),
                         lane_greater(rows->cone_cosecant, lane_zero()));
    } else if (axis == TURN_TWIST) {
        error = lane_sub(overrun(rows->error[TURN_TWIST], turn, slop, most),
                         overrun(rows->error[TURN_LIMIT], lane_negate(turn), slop, most));
        error = lane_and(error, lane_greater(rows->limit_cosine, lane_zero()));
    } else {
        error = lane_and(beyond(lane_add(turn, lane_clamp(rows->error[axis], most)), slop),
                         rows->hinge);
    }
    apply_turning_impulse(rows, axis, share_a, moves,
                          impulse_without(rows, axis, lane_zero(), error));
}

static ALWAYS_INLINE void correct_anchors(const anchor_rows *rows, lane_velocity moves[SIDES],
                                          lane slop) {
    const int to_fine = FINE_BITS - ANCHOR_BITS;
    lane3 gap = lane3_clamp(rows->gap, lane_of(MAX_LINEAR_CORRECTION >> to_fine));
    lane3 error = lane3_add(relative_velocity(moves), anchor_swing(rows, false, moves));
    error =
        lane3_add(error, (lane3){lane_shift_left(gap.x, to_fine), lane_shift_left(gap.y, to_fine),
                                 lane_shift_left(gap.z, to_fine)});
    error = lane3_sub(lane3_clamp(error, slop), lane3_clamp(error, lane_of(MOST_ANCHOR_SPEED)));
    apply_anchor_impulse(rows, false, moves, anchor_impulse_for(rows, error));
}

/* The anchors come last, and so have the last word. */
static ALWAYS_INLINE void correct_limb(anchor_rows *rows, lane_velocity moves[SIDES]) {
    const turning_rows *turning = turning_rows_of(rows);
    lane most = arc_of(turning, lane_of(MOST_ANGLE_REMOVED));
    lane slop = arc_of(turning, lane_of(SLOP_ANGLE));
    if (turning->any_hinge) {
        correct_turn(turning, TURN_Y, rows->share_a, moves, slop, most);
        correct_turn(turning, TURN_Z, rows->share_a, moves, slop, most);
    }
    if (turning->any_cone) {
        correct_turn(turning, TURN_CONE, rows->share_a, moves, slop, most);
    }
    correct_turn(turning, TURN_TWIST, rows->share_a, moves, slop, most);
    correct_anchors(rows, moves, slop);
}

/* All the turning rows' impulses, about the axes of those before the cone. */
static ALWAYS_INLINE void sum_turning_impulses(const turning_rows *rows, lane sums[TURN_CONE]) {
    const lane *impulse = rows->impulse;
    sums[TURN_TWIST] = lane_add(impulse[TURN_TWIST], impulse[TURN_LIMIT]);
    sums[TURN_Y] = lane_add(impulse[TURN_Y], lane_scale(impulse[TURN_CONE], rows->cone_parts[0]));
    sums[TURN_Z] = lane_add(impulse[TURN_Z], lane_scale(impulse[TURN_CONE], rows->cone_parts[1]));
}

static ALWAYS_INLINE void warm_start_turning(const turning_rows *rows, lane share_a,
                                             lane_velocity bodies[SIDES]) {
    lane sums[TURN_CONE];
    lane shares[SIDES][TURN_CONE];
    lane3 jacobians[SIDES][TURN_CONE];
    sum_turning_impulses(rows, sums);
    UNROLLED
    for (int axis = 0; axis < TURN_CONE; axis++) {
        shares[SIDE_A][axis] = lane_scale(sums[axis], share_a);
        shares[SIDE_B][axis] = lane_sub(sums[axis], shares[SIDE_A][axis]);
        jacobians[SIDE_A][axis] = rows->jacobian[axis][SIDE_A];
        jacobians[SIDE_B][axis] = rows->jacobian[axis][SIDE_B];
    }
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        bodies[side].angular = lane3_add(bodies[side].angular,
                                         lane3_combine(jacobians[side], shares[side], TURN_CONE));
    }
}

#endif
