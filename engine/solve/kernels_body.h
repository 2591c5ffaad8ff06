/* The whole set of kernels for the lane back end that was included before this file. */
#ifndef RETICK_ENGINE_SOLVE_KERNELS_BODY_H
#define RETICK_ENGINE_SOLVE_KERNELS_BODY_H

#include "engine/base/memory.h"
#include "engine/solve/joint_rows_stages.h"
#include "engine/solve/rows_finish.h"
#include "engine/solve/rows_lift.h"
#include "engine/solve/rows_prepare.h"
#include "engine/solve/rows_solve.h"

static size_t rows_size(uint32_t points, uint32_t needs) {
    size_t size = sizeof(batch) + points * sizeof(point_row);
    if ((needs & (NEEDS_ROLLING | NEEDS_LOCKS | NEEDS_CONVEYOR)) != 0) {
        return size + sizeof(twist_row) + sizeof(rare_rows);
    }
    return points > 1 ? size + sizeof(twist_row) : size;
}

static ALWAYS_INLINE view view_of(const solver_context *context, const batch_plan *plan, int points,
                                  int sides) {
    void *rows = context->rows + (size_t)plan->rows * BATCH_ALIGNMENT;
    return (view){rows, (uint8_t *)context->bodies, points, sides, plan->needs};
}

/* Compiles a kernel once for each shape of batch, so that its loops have constant lengths. */
#define KERNEL_SHAPE(kernel, points, sides)                                                        \
    static bool kernel##_##points##_##sides(const solver_context *context,                         \
                                            const batch_plan *plan) {                              \
        return kernel(view_of(context, plan, points, sides), context, plan);                       \
    }

/* Or once for all of them, where its size matters more. */
#if defined(COMPACT_KERNELS)
#define BATCH_STAGE(name, kernel, reads_records)                                                   \
    static bool kernel##_any(const solver_context *context, const batch_plan *plan) {              \
        int sides = (plan->needs & NEEDS_B) != 0 ? SIDES : 1;                                      \
        return kernel(view_of(context, plan, plan->points, sides), context, plan);                 \
    }                                                                                              \
    static bool name(const solver_context *context, const batch_plan *plans, uint32_t count) {     \
        static shaped_kernel *const shapes[SIDES][3] = {                                           \
            {kernel##_any, kernel##_any, kernel##_any},                                            \
            {kernel##_any, kernel##_any, kernel##_any},                                            \
        };                                                                                         \
        return run_batches(shapes, context, plans, count, reads_records);                          \
    }
#else
#define BATCH_STAGE(name, kernel, reads_records)                                                   \
    KERNEL_SHAPE(kernel, 1, 1)                                                                     \
    KERNEL_SHAPE(kernel, 2, 1)                                                                     \
    KERNEL_SHAPE(kernel, 4, 1)                                                                     \
    KERNEL_SHAPE(kernel, 1, 2)                                                                     \
    KERNEL_SHAPE(kernel, 2, 2)                                                                     \
    KERNEL_SHAPE(kernel, 4, 2)                                                                     \
    static bool name(const solver_context *context, const batch_plan *plans, uint32_t count) {     \
        static shaped_kernel *const shapes[SIDES][3] = {                                           \
            {kernel##_1_1, kernel##_2_1, kernel##_4_1},                                            \
            {kernel##_1_2, kernel##_2_2, kernel##_4_2},                                            \
        };                                                                                         \
        return run_batches(shapes, context, plans, count, reads_records);                          \
    }
#endif

typedef bool shaped_kernel(const solver_context *context, const batch_plan *plan);

/* Runs two batches ahead, since the other two prefetches read what it fetches. */
static void prefetch_rows(const solver_context *context, const batch_plan *plan,
                          bool reads_records) {
    prefetch(view_of(context, plan, 0, 0).rows,
             rows_size(plan->points, plan->needs) / CACHE_LINE + 1);
    for (int i = 0; reads_records && i < plan->count; i++) {
        prefetch(plan->members[i], 1);
    }
}

static void prefetch_velocities(const solver_context *context, const batch_plan *plan) {
    view v = view_of(context, plan, 0, 0);
    for (int i = 0; i < LANES; i++) {
        prefetch(v.bodies + v.rows->offset[SIDE_A][i], 1);
        prefetch(v.bodies + v.rows->offset[SIDE_B][i], 1);
    }
}

static void prefetch_records(const solver_context *context, const batch_plan *plan) {
    size_t bytes = manifold_size(plan->points) - offsetof(manifold_record, normal);
    for (int i = 0; i < plan->count; i++) {
        const constraint *member = plan->members[i];
        prefetch(member->contact, 1);
        prefetch(&member->manifold->normal, bytes / CACHE_LINE + 1);
        prefetch(&context->bodies[member->body_a], sizeof(solver_body) / CACHE_LINE);
        prefetch(&context->bodies[member->body_b], sizeof(solver_body) / CACHE_LINE);
    }
}

static ALWAYS_INLINE bool run_batches(shaped_kernel *const shapes[SIDES][3],
                                      const solver_context *context, const batch_plan *plans,
                                      uint32_t count, bool reads_records) {
    bool cold = reads_records ? context->cold_records : context->cold_rows;
    bool strikes = false;
    for (const batch_plan *plan = plans; plan < plans + count; plan++) {
        if (cold && plans + count - plan > 2) {
            prefetch_rows(context, plan + 2, reads_records);
            (reads_records ? prefetch_records : prefetch_velocities)(context, plan + 1);
        }
        strikes |= shapes[(plan->needs & NEEDS_B) != 0][plan->points / 2](context, plan);
    }
    return strikes;
}

BATCH_STAGE(prepare, prepare_batch, true)
BATCH_STAGE(push, push_batch, false)
BATCH_STAGE(lift, lift_batch, false)
BATCH_STAGE(relax, relax_batch, false)
BATCH_STAGE(finish, finish_batch, true)

/* Gravity and the warm start would add exactly what the last substep gained. */
static void accelerate(solver_body *bodies, uint32_t count) {
    for (solver_body *body = bodies; body < bodies + count; body++) {
        UNROLLED
        for (int i = 0; i < VELOCITY_WORDS; i += PACKED_WORDS) {
            lane velocity = words_of(&body->velocity, i);
            lane gain = lane_sub(velocity, words_of(&body->base, i));
            set_words(&body->base, i, velocity);
            set_words(&body->velocity, i, lane_add(velocity, gain));
        }
    }
}

/* The base takes the same cut as the velocity, which keeps the limit out of the next gain. */
static void advance(solver_body *bodies, uint32_t count) {
    for (solver_body *body = bodies; body < bodies + count; body++) {
        UNROLLED
        for (int i = 0; i < VELOCITY_WORDS; i += PACKED_WORDS) {
            lane wanted = words_of(&body->velocity, i);
            lane velocity = lane_clamp(wanted, words_of(&body->limit, i));
            lane cut = lane_sub(velocity, wanted);
            set_words(&body->base, i, lane_add(words_of(&body->base, i), cut));
            set_words(&body->velocity, i, velocity);
            set_words(&body->moved, i, velocity);
            set_words(&body->travel, i, lane_add(words_of(&body->travel, i), velocity));
        }
    }
}

static void read_points(const solver_context *context, const batch_plan *plan, uint32_t lane_index,
                        point_values *points) {
    const point_row *rows = view_of(context, plan, 0, 0).rows->points;
    for (int i = 0; i < plan->members[lane_index]->points; i++) {
        bool has_b = (plan->needs & NEEDS_B) != 0;
        points[i] = (point_values){
            {lane3_get(&rows[i].jacobian[SIDE_A], lane_index),
             has_b ? lane3_get(&rows[i].jacobian[SIDE_B], lane_index) : (vec3){0, 0, 0}},
            lane_get(&rows[i].mass, lane_index),
            lane_get(&rows[i].separation, lane_index),
            lane_get(&rows[i].impulse, lane_index)};
    }
}

/* The spare lanes repeat the last one. */
static void widen_gaps(const solver_context *context, const batch_plan *plan, uint32_t lane_index,
                       int32_t amount) {
    int32_t amounts[LANES];
    for (int i = 0; i < LANES; i++) {
        amounts[i] = member_in(plan, i) == plan->members[lane_index] ? amount : 0;
    }
    point_row *rows = view_of(context, plan, 0, 0).rows->points;
    for (int i = 0; i < plan->members[lane_index]->points; i++) {
        rows[i].separation = lane_add(rows[i].separation, lane_load(amounts));
    }
}

#define KERNELS(wider)                                                                             \
    {                                                                                              \
        LANES, rows_size, {prepare, push, lift, relax, finish}, accelerate, advance, read_points,  \
            widen_gaps, &joint_kernel_set, wider                                                   \
    }

#endif
