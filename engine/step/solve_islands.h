/* Gathers the islands into groups that fit the cache, and has the threads solve them. */
#ifndef RETICK_ENGINE_STEP_SOLVE_ISLANDS_H
#define RETICK_ENGINE_STEP_SOLVE_ISLANDS_H

#include "engine/step/group.h"

typedef struct island_solver {
    ARRAY(group_worker) workers;
    ARRAY(island_group) small_groups; /* each of which one worker solves alone */
    ARRAY(sleep_note) sleep_notes;    /* by member */
} island_solver;

/* Finishes the members' drafts, makes the joints', and notes the bodies that strayed. False if
 * memory runs out. */
bool rtk_solve_islands(island_solver *s, rtk_world *world, const island_set *islands,
                       bool last_pass, draft_set *drafts, stray_reports *strays,
                       event_reports *reports);

void rtk_island_solver_release(island_solver *s, const rtk_allocator *allocator);

#endif
