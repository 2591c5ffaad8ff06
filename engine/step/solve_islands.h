/* Hands the islands to the solver in groups that fit the cache. While a group is still there, its
 * members are integrated and its islands may fall asleep. */
#ifndef RETICK_ENGINE_STEP_SOLVE_ISLANDS_H
#define RETICK_ENGINE_STEP_SOLVE_ISLANDS_H

#include "engine/step/continuous.h"
#include "engine/step/islands.h"
#include "engine/step/sleep.h"

typedef struct island_solver {
    solver core;
    slot_list solver_indices;      /* by slot; only a hint, for a kinematic body */
    ARRAY(sleep_note) sleep_notes; /* by member */
} island_solver;

/* Finishes the members' drafts, makes the joints', and notes the bodies that strayed. False if
 * memory runs out. */
bool rtk_solve_islands(island_solver *s, rtk_world *world, const island_set *islands,
                       bool last_pass, draft_set *drafts, stray_reports *strays,
                       event_reports *reports);

void rtk_island_solver_release(island_solver *s, const rtk_allocator *allocator);

#endif
