/* The lane kernels for jointed bodies: they follow each body's pose through the substeps, and move
 * its velocity between the solver's body and the joints' copy. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_ROWS_BODIES_H
#define RETICK_ENGINE_SOLVE_JOINT_ROWS_BODIES_H

#include "engine/base/memory.h"
#include "engine/solve/joint_rows.h"

static ALWAYS_INLINE solver_body *solver_body_of(const lane_context *context, uint32_t body) {
    return &context->solver_bodies[context->bodies[body].solver_index];
}

static ALWAYS_INLINE void prefetch_solver_body(const lane_context *context, uint32_t body,
                                               uint32_t end, size_t lines) {
    if (context->beyond_cache && body < end) {
        prefetch(solver_body_of(context, body), lines);
    }
}

static void take_velocities(const lane_context *context, uint32_t first, uint32_t end) {
    const lane_context own = *context;
    for (uint32_t i = first; i < end; i++) {
        own.velocities[i] = solver_body_of(&own, i)->velocity;
    }
}

/* Gives `value` its next version, and adds the change to `sum`. */
static ALWAYS_INLINE void replace_and_add(solver_velocity *value, const solver_velocity *next,
                                          solver_velocity *sum) {
    UNROLLED
    for (int word = 0; word < VELOCITY_WORDS; word += PACKED_WORDS) {
        lane words = words_of(next, word);
        lane gain = lane_sub(words, words_of(value, word));
        set_words(sum, word, lane_add(words_of(sum, word), gain));
        set_words(value, word, words);
    }
}

/* The base takes the change too, or the next substep would add it again. */
static void return_velocities(const lane_context *context, uint32_t first, uint32_t end) {
    const lane_context own = *context;
    for (uint32_t i = first; i < end; i++) {
        prefetch_solver_body(&own, i + 2 * MAX_LANES, end, 2);
        solver_body *body = solver_body_of(&own, i);
        if (own.bodies[i].dynamic) {
            replace_and_add(&body->velocity, &own.velocities[i], &body->base);
        }
    }
}

static void take_moves(const lane_context *context, uint32_t first, uint32_t end) {
    const lane_context own = *context;
    for (uint32_t i = first; i < end; i++) {
        own.velocities[i] = solver_body_of(&own, i)->moved;
    }
}

static void return_moves(const lane_context *context, uint32_t first, uint32_t end) {
    const lane_context own = *context;
    for (uint32_t i = first; i < end; i++) {
        solver_body *body = solver_body_of(&own, i);
        if (own.bodies[i].dynamic) {
            replace_and_add(&body->moved, &own.velocities[i], &body->travel);
        }
    }
}

/* 1 - x / a + x^2 / b - x^3 / c, in Q1.30. */
static ALWAYS_INLINE lane alternating_series(lane x, int32_t a, int32_t b, int32_t c) {
    lane sum = lane_sub(lane_of(QUAT_ONE / b), lane_mul(x, lane_of(QUAT_ONE / c), QUAT_BITS));
    sum = lane_sub(lane_of(QUAT_ONE / a), lane_mul(x, sum, QUAT_BITS));
    return lane_sub(lane_of(QUAT_ONE), lane_mul(x, sum, QUAT_BITS));
}

/* The rotation by twice a Q1.30 vector, from Taylor series. */
static ALWAYS_INLINE lane_quat rotation_from_half_turn(lane3 half) {
    lane square = narrow(wide_dot(half, half), QUAT_BITS);
    lane sinc = alternating_series(square, 6, 120, 5040);
    lane3 axis = lane3_multiply(half, (lane3){sinc, sinc, sinc}, QUAT_BITS);
    return (lane_quat){axis.x, axis.y, axis.z, alternating_series(square, 2, 24, 720)};
}

static ALWAYS_INLINE lane3 lane3_select(lane mask, lane3 a, lane3 b) {
    return (lane3){lane_select(mask, a.x, b.x), lane_select(mask, a.y, b.y),
                   lane_select(mask, a.z, b.z)};
}

/* The product q * turn, or turn * q where the turn is in the world's axes. The two differ only in
 * the sign of their cross product. */
static ALWAYS_INLINE lane_quat turned_by(lane_quat q, lane_quat turn, lane in_world) {
    lane3 v = {q.x, q.y, q.z};
    lane3 against = lane3_negate(v);
    lane3 plus = lane3_select(in_world, against, v);
    lane3 minus = lane3_select(in_world, v, against);
    return (lane_quat){quat_dot(turn, (lane_quat){q.w, minus.z, plus.y, q.x}),
                       quat_dot(turn, (lane_quat){plus.z, q.w, minus.x, q.y}),
                       quat_dot(turn, (lane_quat){minus.y, plus.x, q.w, q.z}),
                       quat_dot(turn, (lane_quat){against.x, against.y, against.z, q.w})};
}

static ALWAYS_INLINE void put_lane3(lane *words, lane3 v) {
    words[0] = v.x;
    words[1] = v.y;
    words[2] = v.z;
}

/* The series hold for a radian about each axis. A greater turn is left out, and so is made whole at
 * the end of the pass. */
static ALWAYS_INLINE lane3 turn_to_follow(lane3 turn, lane3 inverse_radii) {
    const int32_t radian = 1 << (INVERSE_RADIUS_BITS + FINE_BITS - 32);
    lane largest = lane_max(lane_max(lane_abs(wide_high(wide_mul(turn.x, inverse_radii.x))),
                                     lane_abs(wide_high(wide_mul(turn.y, inverse_radii.y)))),
                            lane_abs(wide_high(wide_mul(turn.z, inverse_radii.z))));
    lane small = lane_greater(lane_of(radian), largest);
    return lane3_and(turn, (lane3){small, small, small});
}

static ALWAYS_INLINE void move_poses(lane pose[POSE_WORDS], const lane moved[ROW_WORDS]) {
    lane round = pose[POSE_WORD(round)];
    lane3 inverse_radii = lane3_at(pose + POSE_WORD(inverse_radii));
    lane3 turn = turn_to_follow(lane3_at(moved + 3), inverse_radii);
    put_lane3(pose + POSE_WORD(turned), lane3_add(lane3_at(pose + POSE_WORD(turned)), turn));
    lane3 half =
        lane3_multiply(turn, inverse_radii, INVERSE_RADIUS_BITS + FINE_BITS + 1 - QUAT_BITS);
    lane *rotation = pose + POSE_WORD(rotation);
    lane_quat q = turned_by(lane_quat_at(rotation), rotation_from_half_turn(half), round);
    put_lane3(rotation, (lane3){q.x, q.y, q.z});
    rotation[3] = q.w;

    const lane3 axes[] = {x_axis_of(q), y_axis_of(q), z_axis_of(q)};
    lane zero = lane_zero();
    lane inverse = inverse_radii.x;
    const lane3 round_axes[] = {
        {inverse, zero, zero}, {zero, inverse, zero}, {zero, zero, inverse}};
    const lane rounding = lane_of(1 << (FINE_BITS - ANCHOR_BITS - 1));
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        lane3 own = lane3_scale(axes[i], pose[POSE_WORD(inverse_radii) + i]);
        put_lane3(pose + POSE_WORD(axes) + 3 * i, axes[i]);
        put_lane3(pose + POSE_WORD(spin_axes) + 3 * i, lane3_select(round, round_axes[i], own));
        lane *position = &pose[POSE_WORD(position) + i];
        *position = lane_add(
            *position, lane_shift_right(lane_add(moved[i], rounding), FINE_BITS - ANCHOR_BITS));
    }
}

/* Spare lanes repeat the last body. */
static void follow_move(const lane_context *context, uint32_t first, uint32_t end) {
    const lane_context own = *context;
    for (; first < end; first += LANES) {
        uint32_t bodies[LANES];
        const void *moves[LANES];
        UNROLLED
        for (uint32_t i = 0; i < LANES; i++) {
            bodies[i] = first + i < end ? first + i : end - 1;
            prefetch_solver_body(&own, first + i + 2 * MAX_LANES, end, 1);
            const solver_body *body = solver_body_of(&own, bodies[i]);
            own.velocities[bodies[i]] = body->velocity;
            moves[i] = &body->moved;
        }
        lane moved[ROW_WORDS];
        lane pose[POSE_WORDS];
        lane_gather(moves, moved);
        gather_pose_row(&own, bodies, POSE_WORD(position) / ROW_WORDS, pose);
        gather_pose_row(&own, bodies, POSE_WORD(rotation) / ROW_WORDS, pose);
        move_poses(pose, moved);
        UNROLLED
        for (size_t row = 0; row < POSE_ROWS; row++) {
            scatter_items(own.poses, sizeof(lane_pose), bodies, row, pose + row * ROW_WORDS);
        }
    }
}

#endif
