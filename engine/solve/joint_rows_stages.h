/* The lane kernels for joints: the stages of a pass, each for a run of batches. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ROWS_STAGES_H
#define RETICK_ENGINE_SOLVE_JOINT_ROWS_STAGES_H

#include "engine/solve/joint_rows_solve.h"

static ALWAYS_INLINE anchor_rows *anchor_rows_of(const lane_context *context,
                                                 const joint_batch *plan) {
    return (anchor_rows *)(void *)(context->rows + (size_t)plan->rows * BATCH_ALIGNMENT);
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
    lane has_cone = lane_greater(rows->cone_cosecant, lane_zero());
    rows->impulse[TURN_CONE] = lane_and(rows->impulse[TURN_CONE], has_cone);
    rows->any_cone = lane_any(has_cone);
    rows->any_hinge = lane_any(rows->hinge);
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

static ALWAYS_INLINE void solve_joint_batch(const lane_context *context, const joint_batch *plan,
                                            bool after_move) {
    anchor_rows *rows = anchor_rows_of(context, plan);
    lane_velocity bodies[SIDES];
    load_joint_velocities(context, rows, bodies);
    if (plan->form == FORM_TURNING) {
        solve_limb(rows, bodies, after_move);
    } else {
        solve_anchors(rows, plan->form == FORM_BALLS, bodies, after_move ? NULL : &context->spring);
    }
    store_joint_velocities(context, rows, bodies);
}

static void push_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        look_ahead(context, plan, plans + count, false);
        solve_joint_batch(context, plan, false);
    }
}

static void correct_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        anchor_rows *rows = anchor_rows_of(context, plan);
        lane_velocity moves[SIDES];
        load_joint_velocities(context, rows, moves);
        correct_limb(rows, moves);
        store_joint_velocities(context, rows, moves);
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
        solve_joint_batch(context, plan, true);
        rows->force = add_to_sum(rows->force, rows->impulse);
        if (plan->form == FORM_TURNING) {
            turning_rows *turning = turning_rows_of(rows);
            lane sums[TURN_CONE];
            sum_turning_impulses(turning, sums);
            turning->torque = add_to_sum(turning->torque, lane3_combine(axes, sums, TURN_CONE));
        }
    }
}

static ALWAYS_INLINE lane rough_length(lane3 v) {
    v = (lane3){lane_abs(v.x), lane_abs(v.y), lane_abs(v.z)};
    lane largest = lane_max(lane_max(v.x, v.y), v.z);
    lane others = lane_sub(lane_add(lane_add(v.x, v.y), v.z), largest);
    return lane_add(largest, lane_scale(others, lane_of(UNIT_ONE / 12 * 5)));
}

static ALWAYS_INLINE lane bend_of(const turning_rows *rows) {
    lane to_limit = lane_and(lane_min(rows->error[TURN_TWIST], rows->error[TURN_LIMIT]),
                             lane_greater(rows->limit_cosine, lane_zero()));
    lane off_axis = lane_max(lane_abs(rows->error[TURN_Y]), lane_abs(rows->error[TURN_Z]));
    return lane_max(lane_negate(lane_min(to_limit, rows->error[TURN_CONE])), off_axis);
}

static void measure_joints(const lane_context *context, const joint_batch *plans, uint32_t count) {
    for (const joint_batch *plan = plans; plan < plans + count; plan++) {
        anchor_rows *rows = anchor_rows_of(context, plan);
        const turning_rows *turning = turning_rows_of(rows);
        uint32_t members[LANES];
        lane words[ROW_WORDS];
        for (int row = 0; row < TURNING_ROWS; row++) {
            words[row] = turning->impulse[row];
        }
        words[WORD_OF(turning_member, strain.gap)] = rough_length(rows->gap);
        words[WORD_OF(turning_member, strain.bend)] = bend_of(turning);
        words[WORD_OF(turning_member, strain.radian)] = arc_of(turning, lane_of(UNIT_ONE));
        list_members(context, plan, members);
        scatter_items(context->turning_members, sizeof(turning_member), members, 0, words);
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
    {prepare_joints, warm_start_joints, push_joints, correct_joints, relax_joints, measure_joints,
     finish_joints},
    {take_velocities, take_moves, return_moves, follow_move, return_velocities}};

#endif
