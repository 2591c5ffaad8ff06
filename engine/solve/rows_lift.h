/* The kernel that keeps the limbs of a figure in lanes (joint_lanes.h) out of the ground.
 *
 * A contact's spring is tuned to its own limb, and would sag under the rest of the figure. And the
 * joints' correction presses limbs into the ground. So these contacts are rigid, and correct the
 * move after the joints have, which gives no speed. Whatever error is left lies in the joints. */
#ifndef RETICK_ENGINE_SOLVE_ROWS_LIFT_H
#define RETICK_ENGINE_SOLVE_ROWS_LIFT_H

#include "engine/solve/rows_solve.h"

enum {
    LIMB_SLOP = FINE_ONE / 8192 /* the depth that is left, so that the contact stays closed */
};

static ALWAYS_INLINE bool lift_batch(view v, const solver_context *context,
                                     const batch_plan *plan) {
    if ((plan->needs & NEEDS_LIFTING) == 0) {
        return false;
    }
    lane_velocity moves[SIDES];
    load_velocities(v, offsetof(solver_body, moved), moves);
    point_problem p;
    point_speeds(v, moves, p.error);
    lane sinks = lane_zero();
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        const point_row *point = &v.rows->points[i];
        lane room = lane_add(gap_of(point->separation), lane_of(LIMB_SLOP));
        p.error[i] = lane_add(p.error[i], lane_max(room, lane_of(-context->push_speed)));
        p.mass[i] = lane_and(point->mass, v.rows->lifted);
        p.impulse[i] = lane_zero();
        sinks = lane_or(sinks, lane_greater(lane_zero(), p.error[i]));
    }
    if (!lane_any(sinks)) {
        return false;
    }
    solve_points(v, &p, false);
    apply_normal(v, moves, p.change);
    store_velocities(v, offsetof(solver_body, moved), moves);

    lane_velocity travels[SIDES];
    load_velocities(v, offsetof(solver_body, travel), travels);
    apply_normal(v, travels, p.change);
    store_velocities(v, offsetof(solver_body, travel), travels);
    return false;
}

#endif
