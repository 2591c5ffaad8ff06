/* The kernels of a substep. */
#ifndef RETICK_ENGINE_SOLVE_ROWS_SOLVE_H
#define RETICK_ENGINE_SOLVE_ROWS_SOLVE_H

#include "engine/solve/rows.h"

/* One contact's points as a small problem of their own: find the changes of impulse that bring each
 * `error`, a speed, to zero, without letting any impulse pull. */
typedef struct point_problem {
    lane error[MAX_POINTS];
    lane mass[MAX_POINTS];
    lane impulse[MAX_POINTS];
    lane softness[MAX_POINTS]; /* unit: scales the impulse; read only when soft */
    lane change[MAX_POINTS];
} point_problem;

/* Point i's error after the changes of the `others` that were solved just before it. The latest is
 * added last, as it is ready last. */
static ALWAYS_INLINE lane error_after(view v, const point_problem *p, int i, int others) {
    if (others == 0) {
        return p->error[i];
    }
    int first = (i + v.points - others) % v.points;
    wide sum = wide_mul(coupling_of(v, i, first), p->change[first]);
    UNROLLED
    for (int later = 1; later < MAX_POINTS - 1; later++) { /* clang 14 needs a constant bound */
        int k = (first + later) % v.points;
        if (later < others) {
            sum = wide_add(sum, wide_mul(coupling_of(v, i, k), p->change[k]));
        }
    }
    return lane_add(p->error[i], narrow(sum, COUPLING_BITS));
}

static ALWAYS_INLINE void solve_point(view v, point_problem *p, int i, int others, bool soft) {
    forget_loads();
    lane wanted = lane_sub(p->impulse[i], lane_scale(error_after(v, p, i, others), p->mass[i]));
    if (soft) {
        wanted = lane_scale(wanted, p->softness[i]);
    }
    p->change[i] = lane_sub(lane_min(lane_max(wanted, lane_zero()), v.rows->cap), p->impulse[i]);
}

/* Two Gauss-Seidel sweeps; with one, a 1000:1 stack falls. The second cannot change a lone point.
 */
static ALWAYS_INLINE void solve_points(view v, point_problem *p, bool soft) {
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        solve_point(v, p, i, i, soft);
    }
    if (v.points == 1) {
        return;
    }
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        solve_point(v, p, i, v.points - 1, soft);
    }
}

/* Returns the sum of the new impulses. */
static ALWAYS_INLINE lane commit_points(view v, const point_problem *p,
                                        lane_velocity bodies[SIDES]) {
    lane sum = lane_zero();
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        lane impulse = lane_add(p->impulse[i], p->change[i]);
        v.rows->points[i].impulse = impulse;
        sum = lane_add(sum, impulse);
    }
    apply_normal(v, bodies, p->change);
    return sum;
}

/* A separation as a distance that a substep could cover. */
static ALWAYS_INLINE lane gap_of(lane separation) {
    lane reachable = lane_of((1 << 30) >> SEPARATION_SHIFT);
    return lane_shift_left(lane_clamp(separation, reachable), SEPARATION_SHIFT);
}

static ALWAYS_INLINE void add_to_total(view v, lane impulse) {
    lane total = lane_add(v.rows->total, lane_shift_right(impulse, TOTAL_SHIFT));
    v.rows->total = lane_min(total, lane_of(MOST_LONE_IMPULSE));
}

/* `first` is each lane's first point to strike. One that only pads the lane must not count, or the
 * result would depend on the batch. */
static bool report_impacts(const batch_plan *plan, const lane *first) {
    for (uint32_t i = 0; i < plan->count && i < LANES; i++) {
        plan->members[i]->strikes = lane_get(first, i) < plan->members[i]->points;
    }
    return true;
}

/* Takes the points that are about to strike out of the problem, and reports their contacts to the
 * impact stage. Returns whether there are any. */
static ALWAYS_INLINE bool leave_impacts(view v, const solver_context *context,
                                        const batch_plan *plan, const lane *speeds,
                                        point_problem *p) {
    lane slowest = v.rows->impact_speed;
    lane fastest = speeds[0];
    UNROLLED
    for (int i = 1; i < v.points; i++) {
        fastest = lane_min(fastest, speeds[i]);
    }
    if (!lane_any(lane_greater(slowest, fastest))) {
        return false;
    }
    lane none = lane_of(MAX_POINTS);
    lane first = none;
    UNROLLED
    for (int i = v.points - 1; i >= 0; i--) {
        lane left = lane_add(gap_of(v.rows->points[i].separation), speeds[i]);
        lane strikes =
            lane_and(lane_greater(slowest, speeds[i]),
                     lane_and(lane_greater(lane_of(IMPACT_SKIN), left),
                              lane_greater(lane_of(context->impact_load), p->impulse[i])));
        p->mass[i] = lane_unless(strikes, p->mass[i]);
        first = lane_select(strikes, lane_of(i), first);
    }
    return lane_any(lane_greater(none, first)) && report_impacts(plan, &first);
}

/* An open point may close its gap. An overlap is pushed apart by a stiff, damped spring,
 * unless it is lifted out. */
static ALWAYS_INLINE bool push_batch(view v, const solver_context *context,
                                     const batch_plan *plan) {
    softness spring = spring_of(context, plan->needs);
    lane_velocity bodies[SIDES];
    load_velocities(v, offsetof(solver_body, velocity), bodies);
    point_problem p;
    lane speeds[MAX_POINTS];
    point_speeds(v, bodies, speeds);
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        const point_row *point = &v.rows->points[i];
        lane gap = gap_of(point->separation);
        lane open = lane_greater(gap, lane_zero());
        if (rarely_needs(v, NEEDS_LIFTING)) {
            gap = lane_unless(lane_unless(open, v.rows->lifted), gap);
            open = lane_or(open, v.rows->lifted);
        }
        lane push = lane_max(lane_scale(gap, lane_of(spring.rate)), lane_of(-context->push_speed));
        p.error[i] = lane_add(speeds[i], lane_select(open, gap, push));
        p.softness[i] = lane_select(open, lane_of(UNIT_ONE), lane_of(spring.mass_scale));
        p.mass[i] = point->mass;
        p.impulse[i] = point->impulse;
    }
    bool strikes = leave_impacts(v, context, plan, speeds, &p);
    solve_points(v, &p, true);
    commit_points(v, &p, bodies);
    store_velocities(v, offsetof(solver_body, velocity), bodies);
    return strikes;
}

static ALWAYS_INLINE void follow_movement(view v) {
    lane_velocity bodies[SIDES];
    load_velocities(v, offsetof(solver_body, moved), bodies);
    lane opened[MAX_POINTS];
    point_speeds(v, bodies, opened);
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        lane rounded = lane_add(opened[i], lane_of(1 << (SEPARATION_SHIFT - 1)));
        lane *separation = &v.rows->points[i].separation;
        *separation = lane_add(*separation, lane_shift_right(rounded, SEPARATION_SHIFT));
    }
}

static ALWAYS_INLINE lane relax_points(view v, lane_velocity bodies[SIDES]) {
    point_problem p;
    point_speeds(v, bodies, p.error);
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        const point_row *point = &v.rows->points[i];
        lane gap = lane_max(gap_of(point->separation), lane_zero());
        p.error[i] = lane_add(p.error[i], gap);
        p.impulse[i] = point->impulse;

        /* Braking a point that has yet to arrive would take its impact away. */
        lane open = lane_greater(gap, lane_of(IMPACT_SKIN / 2));
        lane unloaded = lane_greater(lane_of(1), point->impulse);
        p.mass[i] = lane_unless(lane_and(open, unloaded), point->mass);
    }
    solve_points(v, &p, false);
    return commit_points(v, &p, bodies);
}

/* Shortens (x, y) to `radius` where it is longer. */
static ALWAYS_INLINE void limit_to_circle(lane *x, lane *y, lane radius) {
    lane loaded = lane_greater(radius, lane_zero());
    lane most = lane_and(lane_of(MOST_LONE_IMPULSE), loaded);
    *x = lane_clamp(*x, most);
    *y = lane_clamp(*y, most);
    wide spare = wide_sub(wide_mul(radius, radius), wide_add(wide_mul(*x, *x), wide_mul(*y, *y)));
    lane outside = lane_greater(lane_zero(), wide_high(spare));
    if (!lane_any(outside)) {
        return;
    }
    lane larger = lane_max(lane_abs(*x), lane_abs(*y));
    lane along = *x;
    lane across = *y;
    lane_normalize(&larger, &along, &across, 16);
    lane square = narrow(wide_add(wide_mul(along, along), wide_mul(across, across)),
                         2 * MANTISSA_BITS - UNIT_BITS);
    lane scale = lane_scale(radius, lane_inverse_root(square));
    *x = lane_select(outside, lane_mul(along, scale, MANTISSA_BITS), *x);
    *y = lane_select(outside, lane_mul(across, scale, MANTISSA_BITS), *y);
}

static ALWAYS_INLINE void resist_in_plane(view v, lane_velocity bodies[SIDES], planar_rows *rows,
                                          lane load, bool slides) {
    lane wanted[2];
    UNROLLED
    for (int i = 0; i < 2; i++) {
        wide slip =
            turning_speed(v, bodies, &rows->jacobian[SIDE_A][i], &rows->jacobian[SIDE_B][i]);
        if (slides) {
            slip = wide_add(slip, wide_dot(v.rows->tangent[i], relative_velocity(bodies)));
        }
        lane speed = narrow(slip, UNIT_BITS);
        if (slides && rarely_needs(v, NEEDS_CONVEYOR)) {
            speed = lane_add(speed, rare_rows_of(v)->surface_slip[i]);
        }
        wanted[i] = lane_sub(rows->impulse[i], lane_scale(speed, rows->mass));
    }
    limit_to_circle(&wanted[0], &wanted[1], lane_scale(load, rows->limit));
    const lane change[2] = {lane_sub(wanted[0], rows->impulse[0]),
                            lane_sub(wanted[1], rows->impulse[1])};
    rows->impulse[0] = wanted[0];
    rows->impulse[1] = wanted[1];
    apply_planar(v, bodies, rows, change, slides);
}

static ALWAYS_INLINE void resist_twist(view v, lane_velocity bodies[SIDES], lane load) {
    twist_row *twist = twist_row_of(v);
    wide slip = turning_speed(v, bodies, &twist->jacobian[SIDE_A], &twist->jacobian[SIDE_B]);
    lane wanted = lane_sub(twist->impulse, lane_scale(narrow(slip, UNIT_BITS), twist->mass));
    wanted = lane_clamp(wanted, lane_scale(load, twist->limit));
    apply_twist(v, bodies, lane_sub(wanted, twist->impulse));
    twist->impulse = wanted;
}

static ALWAYS_INLINE lane load_of(view v) {
    lane load = lane_zero();
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        load = lane_add(load, v.rows->points[i].impulse);
    }
    return load;
}

/* Takes back the speed that pushing gave, and adds friction. */
static ALWAYS_INLINE bool relax_batch(view v, const solver_context *context,
                                      const batch_plan *plan) {
    (void)context;
    (void)plan;
    follow_movement(v);
    lane_velocity bodies[SIDES];
    load_velocities(v, offsetof(solver_body, velocity), bodies);
    lane load = lane_min(load_of(v), lane_of(MOST_IMPULSE));
    if (has_twist(v)) {
        resist_twist(v, bodies, load);
    }
    if (rarely_needs(v, NEEDS_ROLLING)) {
        resist_in_plane(v, bodies, &rare_rows_of(v)->roll, load, false);
    }
    resist_in_plane(v, bodies, &v.rows->friction, load, true);
    add_to_total(v, relax_points(v, bodies));
    store_velocities(v, offsetof(solver_body, velocity), bodies);
    return false;
}

#endif
