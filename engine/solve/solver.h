/* Solves a group of whole islands for one pass. How islands are grouped never changes a result. */
#ifndef RETICK_ENGINE_SOLVER_H
#define RETICK_ENGINE_SOLVER_H

#include "engine/base/memory.h"
#include "engine/solve/graph.h"
#include "engine/solve/impact.h"
#include "engine/solve/joints.h"
#include "engine/solve/kernels.h"
#include "engine/solve/overlap.h"
#include "engine/world/index.h"

/* Contacts of one colour share no dynamic body. Those that find no colour are solved one by one,
 * first; those against static and kinematic bodies come last, and so have the last word. */
enum {
    LARGE_ISLAND = 100, /* bodies */
    SERIAL_COLOR = 0,
    DYNAMIC_COLORS = 24,
    GROUND_COLORS = 8,
    COLORS = 1 + DYNAMIC_COLORS + GROUND_COLORS,
};

/* The batches of a stage, in the order that they must run. */
typedef struct schedule {
    ARRAY(batch_plan) plans;
    uint32_t color_end[COLORS]; /* 0 for a colour that is not in use */
} schedule;

/* What damping takes from a body in each substep, as ratios. */
typedef struct damped_body {
    uint32_t index;
    unit linear;
    unit angular;
} damped_body;

/* Starts all zero but for `usual_kernels` and `tasks`. Its arrays are kept for reuse. */
typedef struct solver {
    const kernels *usual_kernels;
    const rtk_tasks *tasks;
    const kernels *kernel_set; /* for this group */
    int32_t substep_rate;      /* that the context is tuned for */
    const settings_cache *timing;
    const body_entry *entries; /* by slot */
    int32_t substep;
    solver_context context;
    uint32_t body_count;
    bool has_large_island;
    ARRAY(constraint *) constraints; /* ordered by body A's id, body B's, and the shapes */
    joint_solver jointed;

    schedule all;
    ARRAY(constraint *) by_color;
    ARRAY(uint8_t) buckets; /* of each constraint */
    ARRAY(uint32_t) colors; /* that each body has used, one bit each */
    byte_array body_bytes;
    byte_array row_bytes;

    ARRAY(damped_body) damped;
    contact_graph graph;
    impact_state impacts;
    overlap_state overlaps;
} solver;

/* Empties the solver, and makes room for that many of each. False if memory runs out. */
bool rtk_solver_reset(solver *s, const rtk_allocator *allocator, const world_index *index,
                      uint32_t bodies, uint32_t constraints, uint32_t joints);

/* Plans the joints, colours the constraints and packs them into batches. False if memory runs out.
 *
 * Inside a collapsing pile every body is struck again and again, and no one blow can be made out.
 * So a contact is `buried`, and leaves even fast approaches to the lanes, if it cannot bounce, its
 * island is large, and each of its bodies touches another dynamic one too. So is one that
 * cannot bounce between a limb in the joints' lanes and the ground or another limb, since an impact
 * would stop that limb as if it were alone. */
bool rtk_solver_schedule(solver *s, const rtk_allocator *allocator);

/* False if memory runs out. */
bool rtk_solver_run(solver *s, const rtk_allocator *allocator);

void rtk_solver_release(solver *s, const rtk_allocator *allocator);

/* Room for `size` bytes at the start of a cache line, or null. The old contents may be lost. */
void *rtk_aligned_room(byte_array *bytes, const rtk_allocator *allocator, size_t size);

static inline void run_tasks(const rtk_tasks *tasks, void (*task)(void *context, uint32_t index),
                             void *context, uint32_t count) {
    if (count == 1) {
        task(context, 0);
    } else {
        tasks->run(tasks->user, task, context, count);
    }
}

/* Null if the body has had no impact in this pass. */
static inline const struck_body *struck_of(const solver *s, const solver_body *body) {
    return body->struck != 0 ? &s->impacts.struck.items[body->struck - 1] : NULL;
}

static inline substep_count time_in_pass(const solver *s, unit time_in_substep) {
    return s->substep * UNIT_ONE + time_in_substep;
}

/* How far a body has moved in this pass, by some time within the present substep. */
static inline solver_velocity travel_by(const solver *s, const solver_body *body, unit time) {
    solver_velocity travel = velocity_add(body->travel, velocity_scale(body->velocity, time));
    return body->struck != 0 ? velocity_add(travel, struck_of(s, body)->offset) : travel;
}

/* Adds a constraint to a problem, without rows. */
static inline lcp_contact *add_to_lcp(lcp *problem, const solver *s, uint32_t number) {
    const constraint *c = s->constraints.items[number];
    const solver_body *bodies = s->context.bodies;
    const solver_body *b = (c->needs & NEEDS_DYNAMIC_B) != 0 ? &bodies[c->body_b] : NULL;
    lcp_contact *added =
        rtk_lcp_add_contact(problem, bodies, &bodies[c->body_a], b, c->manifold->share_a);
    added->constraint = number;
    return added;
}

/* Lists the damped bodies, before the contacts are prepared. False if memory runs out. */
bool rtk_start_damping(solver *s, const rtk_allocator *allocator);

/* At the start of each substep. */
void rtk_damp(const solver *s);

/* From a dynamic or kinematic body's records into the solver's units. */
void rtk_load_body(solver_body *loaded, const body_entry *entry, const settings_record *settings);

/* And back, for a dynamic body: moves `motion` by what the solver found. Its spin may end beyond
 * its locks and limits. */
void rtk_unload_body(const solver *s, const solver_body *solved, motion_record *motion);

#endif
