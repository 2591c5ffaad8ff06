/* The kernel that puts the results of a pass into the contact records and their constraints. */
#ifndef RETICK_ENGINE_SOLVE_ROWS_FINISH_H
#define RETICK_ENGINE_SOLVE_ROWS_FINISH_H

#include "engine/solve/rows.h"

static ALWAYS_INLINE void store_friction(view v, contact_record *const contacts[LANES]) {
    lane3 friction = lane3_combine(v.rows->tangent, v.rows->friction.impulse, 2);
    lane twist = has_twist(v) ? twist_row_of(v)->impulse : lane_zero();
    lane3 roll = lane3_zero();
    if (rarely_needs(v, NEEDS_ROLLING)) {
        roll = lane3_combine(v.rows->tangent, rare_rows_of(v)->roll.impulse, 2);
    }
    void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = &contacts[i]->friction_impulse;
    }
    const lane words[ROW_WORDS] = {friction.x, friction.y, friction.z, twist,
                                   roll.x,     roll.y,     roll.z,     lane_zero()};
    lane_scatter(rows, words);
}

/* Returns the sum of the impulses that it has replaced. */
static ALWAYS_INLINE lane store_impulses(view v, contact_record *const contacts[LANES]) {
    void *rows[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        rows[i] = contacts[i];
    }
    lane words[ROW_WORDS];
    lane_gather((const void *const *)rows, words);
    lane *stored = words + FIRST_IMPULSE;
    lane load = lane_zero();
    UNROLLED
    for (int i = 0; i < v.points; i++) {
        load = lane_add(load, stored[i]);
        stored[i] = v.rows->points[i].impulse;
    }
    lane_scatter(rows, words);
    return load;
}

static ALWAYS_INLINE lane least_gap_of(view v) {
    lane gap = v.rows->points[0].separation;
    UNROLLED
    for (int i = 1; i < v.points; i++) {
        gap = lane_select(has_point(v, i), lane_min(gap, v.rows->points[i].separation), gap);
    }
    return gap;
}

static ALWAYS_INLINE bool finish_batch(view v, const solver_context *context,
                                       const batch_plan *plan) {
    (void)context;
    contact_record *contacts[LANES];
    UNROLLED
    for (int i = 0; i < LANES; i++) {
        contacts[i] = member_in(plan, i)->contact;
    }
    store_friction(v, contacts);
    lane loads = store_impulses(v, contacts);
    lane gaps = least_gap_of(v);
    for (uint32_t i = 0; i < plan->count && i < LANES; i++) {
        constraint *member = plan->members[i];
        if ((member->needs & NEEDS_ASSEMBLY) == 0) {
            set_impulse_scale(member->contact, 0);
        }
        member->gap = lane_get(&gaps, i);
        member->load = lane_get(&loads, i);
        member->impulse = saturate32((int64_t)member->impulse + lane_get(&v.rows->total, i));
    }
    return false;
}

#endif
