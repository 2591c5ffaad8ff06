/* The lane kernels for joints: Erin Catto's soft step, as for contacts. A stiff spring removes the
 * errors before the bodies move, and a rigid pass afterwards takes back the speed that it gave. The
 * rows are rebuilt after every move, since an impulse along a stale row would add energy. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ROWS_SOLVE_H
#define RETICK_ENGINE_SOLVE_JOINT_ROWS_SOLVE_H

#include "engine/solve/joint_rows_bodies.h"

enum {
    GENTLE_ANGLE = UNIT_ONE / 16,      /* radians */
    MOST_ANGLE_REMOVED = UNIT_ONE / 8, /* in one substep */

    MOST_ANCHOR_SPEED = 1 << 27, /* that one pass removes; L times it must fit */
    MOST_TURNING_SPEED = 1 << 23 /* likewise, times the greatest mass */
};

static ALWAYS_INLINE anchor_rows *anchor_rows_of(const lane_context *context,
                                                 const joint_batch *plan) {
    return (anchor_rows *)(void *)(context->rows + (size_t)plan->rows * BATCH_ALIGNMENT);
}

static ALWAYS_INLINE turning_rows *turning_rows_of(anchor_rows *rows) {
    return (turning_rows *)(void *)(rows->turning + JACOBIANS);
}

static ALWAYS_INLINE void load_joint_velocities(const lane_context *context,
                                                const anchor_rows *rows,
                                                lane_velocity bodies[SIDES]) {
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        lane words[ROW_WORDS];
        gather_items(context->velocities, sizeof(solver_velocity), rows->poses[side], 0, words);
        bodies[side] = (lane_velocity){lane3_at(words), lane3_at(words + 3)};
    }
}

static ALWAYS_INLINE void store_joint_velocities(const lane_context *context,
                                                 const anchor_rows *rows,
                                                 const lane_velocity bodies[SIDES]) {
    UNROLLED
    for (int side = 0; side < SIDES; side++) {
        lane3 v = bodies[side].linear;
        lane3 w = bodies[side].angular;
        const lane words[ROW_WORDS] = {v.x, v.y, v.z, w.x, w.y, w.z, lane_zero(), lane_zero()};
        scatter_items(context->velocities, sizeof(solver_velocity), rows->poses[side], 0, words);
    }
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

static ALWAYS_INLINE void solve_anchors(anchor_rows *rows, bool balls, lane_velocity bodies[SIDES],
                                        const joint_springs *springs) {
    lane3 speed = lane3_add(relative_velocity(bodies), anchor_swing(rows, balls, bodies));
    if (springs != NULL) {
        lane rate = lane_of(springs->usual.rate);
        lane3 bias = lane3_multiply(rows->gap, (lane3){rate, rate, rate},
                                    UNIT_BITS + ANCHOR_BITS - FINE_BITS);
        speed = lane3_add(speed, lane3_clamp(bias, lane_of(MAX_LINEAR_CORRECTION)));
    }
    lane3 wanted = lane3_sub(
        rows->impulse, anchor_impulse_for(rows, lane3_clamp(speed, lane_of(MOST_ANCHOR_SPEED))));
    if (springs != NULL) {
        wanted = lane3_scale(wanted, lane_of(springs->usual.mass_scale));
    }
    wanted = lane3_clamp(wanted, lane_of(MAX_LANE_IMPULSE));
    apply_anchor_impulse(rows, balls, bodies, lane3_sub(wanted, rows->impulse));
    rows->impulse = wanted;
}

static ALWAYS_INLINE int axis_of_row(int row) {
    return row == TURN_LIMIT ? TURN_TWIST : row;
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

/* The impulse at which a row would be slower by `excess`. */
static ALWAYS_INLINE lane impulse_without(const turning_rows *rows, int row, lane excess) {
    lane change = lane_mul(lane_clamp(excess, lane_of(MOST_TURNING_SPEED)),
                           rows->mass[axis_of_row(row)], COUPLING_BITS);
    return lane_sub(rows->impulse[row], change);
}

/* The spring is gentle, so that a figure comes to rest. But a blow can wrench a light limb far, so
 * each substep also removes half of any error beyond GENTLE_ANGLE. */
static ALWAYS_INLINE lane bias_of(const turning_rows *rows, lane error,
                                  const joint_springs *springs) {
    if (springs == NULL) {
        return lane_zero();
    }
    lane excess = lane_sub(error, lane_clamp(error, arc_of(rows, lane_of(GENTLE_ANGLE))));
    lane bias =
        lane_add(lane_scale(error, lane_of(springs->angles.rate)), lane_shift_right(excess, 1));
    return lane_clamp(bias, arc_of(rows, lane_of(MOST_ANGLE_REMOVED)));
}

/* The impulse that would stop a row at a bound. `room` is the way to it, and `side` is 1 for a
 * bound below and -1 for one above. */
static ALWAYS_INLINE lane stopping_impulse(const turning_rows *rows, int row, lane speed, lane room,
                                           int side, const joint_springs *springs) {
    lane open = lane_greater(room, lane_zero());
    lane allowed = lane_select(open, room, bias_of(rows, room, springs));
    lane wanted =
        impulse_without(rows, row, side > 0 ? lane_add(speed, allowed) : lane_sub(speed, allowed));
    if (springs != NULL) {
        wanted = lane_select(open, wanted, lane_scale(wanted, lane_of(springs->angles.mass_scale)));
    }
    return side > 0 ? lane_max(wanted, lane_zero()) : lane_min(wanted, lane_zero());
}

static ALWAYS_INLINE lane limit_impulse(const turning_rows *rows, lane speed,
                                        const joint_springs *springs) {
    lane both =
        lane_add(stopping_impulse(rows, TURN_LIMIT, speed, rows->error[TURN_TWIST], 1, springs),
                 stopping_impulse(rows, TURN_LIMIT, speed, rows->error[TURN_LIMIT], -1, springs));
    return lane_and(both, lane_greater(rows->limit_cosine, lane_zero()));
}

/* A ball joint's friction is soft too. If it kept all of its impulse, a limb could quiver for ever.
 */
static ALWAYS_INLINE lane turning_impulse(const turning_rows *rows, int row, lane speed,
                                          const joint_springs *springs) {
    if (row == TURN_CONE) {
        return lane_and(stopping_impulse(rows, row, speed, rows->error[row], 1, springs),
                        lane_greater(rows->cone_cosecant, lane_zero()));
    }
    lane wanted = impulse_without(
        rows, row,
        row == TURN_TWIST ? speed : lane_add(speed, bias_of(rows, rows->error[row], springs)));
    if (springs != NULL) {
        lane soft = lane_scale(wanted, lane_of(springs->angles.mass_scale));
        wanted = row == TURN_TWIST ? lane_select(rows->hinge, wanted, soft) : soft;
    }
    lane limited = lane_clamp(wanted, rows->friction);
    return row == TURN_TWIST ? limited : lane_select(rows->hinge, wanted, limited);
}

/* Returns the change. */
static ALWAYS_INLINE lane set_turning_impulse(turning_rows *rows, int row, lane wanted) {
    lane before = rows->impulse[row];
    rows->impulse[row] = lane_clamp(wanted, lane_of(MAX_LANE_IMPULSE));
    return lane_sub(rows->impulse[row], before);
}

/* The twist's friction and its limit share an axis, and so are applied together. */
static ALWAYS_INLINE void solve_turning_axis(turning_rows *rows, int axis, lane share_a,
                                             lane_velocity bodies[SIDES],
                                             const joint_springs *springs) {
    const lane3 *jacobian = rows->jacobian[axis];
    lane speed = angular_speed(&jacobian[SIDE_A], &jacobian[SIDE_B], bodies);
    lane added = set_turning_impulse(rows, axis, turning_impulse(rows, axis, speed, springs));
    if (axis == TURN_TWIST) {
        speed = lane_add(speed, lane_mul(added, rows->twist_coupling, COUPLING_BITS));
        added = lane_add(
            added, set_turning_impulse(rows, TURN_LIMIT, limit_impulse(rows, speed, springs)));
    }
    apply_turning_impulse(rows, axis, share_a, bodies, added);
}

/* With the twist first, about one figure in fifty would quiver and never sleep. */
static ALWAYS_INLINE void solve_turning(turning_rows *rows, lane share_a,
                                        lane_velocity bodies[SIDES], const joint_springs *springs) {
    solve_turning_axis(rows, TURN_Y, share_a, bodies, springs);
    solve_turning_axis(rows, TURN_Z, share_a, bodies, springs);
    solve_turning_axis(rows, TURN_CONE, share_a, bodies, springs);
    solve_turning_axis(rows, TURN_TWIST, share_a, bodies, springs);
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

static void build_ball_rows(const lane_context *context, anchor_rows *rows) {
    side_pose poses[SIDES];
    gather_pose(context, rows->poses[SIDE_A], true, &poses[SIDE_A]);
    gather_pose(context, rows->poses[SIDE_B], true, &poses[SIDE_B]);
    build_anchor_rows(rows, true, poses);
}

static void build_joint_rows(const lane_context *context, const joint_batch *plan,
                             lane3 axes[TURN_CONE]) {
    anchor_rows *rows = anchor_rows_of(context, plan);
    if (plan->form == FORM_BALLS) {
        build_ball_rows(context, rows);
        return;
    }
    side_pose poses[SIDES];
    for (int side = 0; side < SIDES; side++) {
        gather_pose(context, rows->poses[side], false, &poses[side]);
    }
    build_anchor_rows(rows, false, poses);
    if (plan->form == FORM_TURNING) {
        const lane_quat rotations[] = {gather_rotation(context, rows->poses[SIDE_A]),
                                       gather_rotation(context, rows->poses[SIDE_B])};
        build_turning_rows(turning_rows_of(rows), poses, rotations, rows->share_a, axes);
    }
}

/* The member in each lane. */
static void list_members(const lane_context *context, const joint_batch *plan,
                         uint32_t members[LANES]) {
    for (uint32_t i = 0; i < LANES; i++) {
        members[i] = context->order[plan->first + (i < plan->count ? i : plan->count - 1U)];
    }
}

static void load_turning_rows(turning_rows *rows, const lane_context *context,
                              const uint32_t *members, const uint32_t *indices) {
    const lane_turning *turnings = context->turnings;
    lane words[ROW_WORDS];
    gather_items(turnings, sizeof *turnings, indices, 0, words);
    rows->frames[SIDE_A] = lane_quat_at(words);
    rows->frames[SIDE_B] = lane_quat_at(words + 4);
    gather_items(turnings, sizeof *turnings, indices, 1, words);
    lane *const settings[] = {&rows->lever,        &rows->hinge,        &rows->friction,
                              &rows->limit_sine,   &rows->limit_cosine, &rows->cone_cosine,
                              &rows->cone_cosecant};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        *settings[i] = words[i];
    }
    gather_items(context->turning_members, sizeof(turning_member), members, 0, words);
    for (int row = 0; row < TURNING_ROWS; row++) {
        rows->impulse[row] = words[row];
    }
    rows->torque = lane3_zero();
}

/* In a large net: the rows of the batch after next, and with them the next one's poses. */
static ALWAYS_INLINE void look_ahead(const lane_context *context, const joint_batch *plan,
                                     const joint_batch *end, bool builds) {
    if (!context->beyond_cache || end - plan <= 2) {
        return;
    }
    prefetch(anchor_rows_of(context, plan + 2),
             (size_t)(plan[2].rows - plan[1].rows) * BATCH_ALIGNMENT / CACHE_LINE + 1);
    const anchor_rows *next = anchor_rows_of(context, plan + 1);
    for (int i = 0; builds && i < LANES; i++) {
        prefetch(&context->poses[next->poses[SIDE_A][i]], 2);
        prefetch(&context->poses[next->poses[SIDE_B][i]], 2);
    }
}

static void load_joint_rows(const lane_context *context, const joint_batch *plan) {
    anchor_rows *rows = anchor_rows_of(context, plan);
    uint32_t members[LANES];
    uint32_t indices[LANES];
    lane words[ROW_WORDS];
    list_members(context, plan, members);
    gather_items(context->members, sizeof(lane_member), members, 0, words);
    rows->impulse = lane3_at(words + WORD_OF(lane_member, impulse));
    rows->force = lane3_zero();
    for (size_t side = 0; side < SIDES; side++) {
        lane_store(rows->poses[side], words[WORD_OF(lane_member, before.poses) + side]);
    }
    lane_store(indices, words[WORD_OF(lane_member, joint)]);
    gather_items(context->joints, sizeof(lane_joint), indices, 0, words);
    rows->arms[SIDE_A] = lane3_at(words);
    rows->arms[SIDE_B] = lane3_at(words + 3);
    rows->share_a = words[WORD_OF(lane_joint, share_a)];
    if (plan->form == FORM_TURNING) {
        lane_store(indices, words[WORD_OF(lane_joint, turning)]);
        load_turning_rows(turning_rows_of(rows), context, members, indices);
    }
}

static void prepare_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        load_joint_rows(context, plan);
    }
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        look_ahead(context, plan, plans + count, true);
        lane3 axes[TURN_CONE];
        build_joint_rows(context, plan, axes);
    }
}

static void warm_start_joints(const lane_context *context, const joint_batch *plans,
                              uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        look_ahead(context, plan, plans + count, false);
        anchor_rows *rows = anchor_rows_of(context, plan);
        lane_velocity bodies[SIDES];
        load_joint_velocities(context, rows, bodies);
        apply_anchor_impulse(rows, plan->form == FORM_BALLS, bodies, rows->impulse);
        if (plan->form == FORM_TURNING) {
            warm_start_turning(turning_rows_of(rows), rows->share_a, bodies);
        }
        store_joint_velocities(context, rows, bodies);
    }
}

/* The anchors come last, and so have the last word. */
static ALWAYS_INLINE void solve_joint_batch(const lane_context *context, const joint_batch *plan,
                                            const joint_springs *springs) {
    anchor_rows *rows = anchor_rows_of(context, plan);
    lane_velocity bodies[SIDES];
    load_joint_velocities(context, rows, bodies);
    if (plan->form == FORM_TURNING) {
        solve_turning(turning_rows_of(rows), rows->share_a, bodies, springs);
    }
    solve_anchors(rows, plan->form == FORM_BALLS, bodies, springs);
    store_joint_velocities(context, rows, bodies);
}

static void push_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    const joint_springs springs = context->springs;
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        look_ahead(context, plan, plans + count, false);
        solve_joint_batch(context, plan, &springs);
    }
}

static ALWAYS_INLINE lane3 add_to_sum(lane3 sum, lane3 impulse) {
    return lane3_add(sum, lane3_shift_right(impulse, SUM_SHIFT));
}

static void relax_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        look_ahead(context, plan, plans + count, true);
        anchor_rows *rows = anchor_rows_of(context, plan);
        lane3 axes[TURN_CONE];
        build_joint_rows(context, plan, axes);
        solve_joint_batch(context, plan, NULL);
        rows->force = add_to_sum(rows->force, rows->impulse);
        if (plan->form == FORM_TURNING) {
            turning_rows *turning = turning_rows_of(rows);
            lane sums[TURN_CONE];
            sum_turning_impulses(turning, sums);
            turning->torque = add_to_sum(turning->torque, lane3_combine(axes, sums, TURN_CONE));
        }
    }
}

static void finish_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        anchor_rows *rows = anchor_rows_of(context, plan);
        uint32_t members[LANES];
        lane words[ROW_WORDS];
        list_members(context, plan, members);
        gather_items(context->members, sizeof(lane_member), members, 0, words);
        put_lane3(words + WORD_OF(lane_member, impulse), rows->impulse);
        put_lane3(words + WORD_OF(lane_member, force), rows->force);
        scatter_items(context->members, sizeof(lane_member), members, 0, words);
        if (plan->form == FORM_TURNING) {
            const turning_rows *turning = turning_rows_of(rows);
            for (int row = 0; row < TURNING_ROWS; row++) {
                words[row] = turning->impulse[row];
            }
            put_lane3(words + WORD_OF(turning_member, torque), turning->torque);
            scatter_items(context->turning_members, sizeof(turning_member), members, 0, words);
        }
    }
}

static const joint_kernels joint_kernel_set = {
    {[FORM_BALLS] = sizeof(anchor_rows) + SIDES * sizeof(lane3),
     [FORM_PIVOT] = sizeof(anchor_rows) + JACOBIANS * sizeof(lane3),
     [FORM_TURNING] = sizeof(anchor_rows) + JACOBIANS * sizeof(lane3) + sizeof(turning_rows)},
    {prepare_joints, warm_start_joints, push_joints, relax_joints, finish_joints},
    {take_velocities, follow_move, return_velocities}};

#endif
