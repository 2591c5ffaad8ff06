/* Solves a group of whole islands for one pass. How islands are grouped never changes a result. */
#ifndef RETICK_ENGINE_SOLVER_H
#define RETICK_ENGINE_SOLVER_H

#include "engine/base/memory.h"
#include "engine/joint/solver.h"
#include "engine/solve/kernels.h"

/* Contacts of one colour share no dynamic body. Those that find no colour are solved one by one,
 * first; those against static and kinematic bodies come last, and so have the last word. */
enum {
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

/* Starts all zero but for `usual_kernels` and `tasks`. Its arrays are kept for reuse. */
typedef struct solver {
    const kernels *usual_kernels;
    const rtk_tasks *tasks;
    const kernels *kernel_set; /* for this group */
    int32_t substep_rate;      /* that the context is tuned for */
    solver_context context;
    uint32_t body_count;
    ARRAY(constraint *) constraints; /* ordered by body A's id, body B's, and the shapes */
    uint32_t joint_count;

    schedule all;
    schedule bouncy;
    ARRAY(constraint *) by_color;
    ARRAY(uint8_t) buckets; /* of each constraint */
    ARRAY(uint32_t) colors; /* that each body has used, one bit each */
    byte_array body_bytes;
    byte_array row_bytes;
    byte_array joint_bytes;
} solver;

/* Empties the solver, and makes room for that many of each. False if memory runs out. */
bool rtk_solver_reset(solver *s, const rtk_allocator *allocator, const settings_record *settings,
                      uint32_t bodies, uint32_t constraints, uint32_t joints);

/* Colours the constraints and packs them into batches. False if memory runs out. */
bool rtk_solver_schedule(solver *s, const rtk_allocator *allocator);

void rtk_solver_run(solver *s, int32_t substeps);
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

static inline joint_rows *joint_rows_at(const solver *s, uint32_t index) {
    return (joint_rows *)(void *)(s->joint_bytes.items + index * rtk_joint_rows_size());
}

/* From a dynamic or kinematic body's records into the solver's units. */
void rtk_load_body(solver_body *loaded, const body_record *body, const motion_record *motion,
                   const settings_record *settings);

/* And back, for a dynamic body: moves `motion` by what the solver found. Its spin may end beyond
 * its locks and limits. */
void rtk_unload_body(const solver_body *solved, const body_record *body, motion_record *motion,
                     const settings_record *settings);

#endif
