/* The narrow phase: gives each member a draft of its next motion, with the contacts that it owns in
 * this pass, and a constraint for each. candidates.h chooses them, and contact.h makes each one. */
#ifndef RETICK_ENGINE_STEP_NARROW_PHASE_H
#define RETICK_ENGINE_STEP_NARROW_PHASE_H

#include "engine/step/candidates.h"
#include "engine/step/drafts.h"
#include "engine/step/events.h"
#include "engine/step/selection.h"

typedef struct narrow_worker {
    candidate_list candidates;
    pair_list crowded_pairs;
    ARRAY(constraint) constraints;
    uint32_t recycled;
    uint8_t apart[CACHE_LINE];
} narrow_worker;

/* Where a member's constraints are, while their array may still move. */
typedef struct constraint_run {
    uint32_t worker;
    uint32_t first;
} constraint_run;

/* It owns the constraints that the drafts point to. */
typedef struct narrow_phase {
    ARRAY(narrow_worker) workers;
    ARRAY(constraint_run) runs; /* by member */
} narrow_phase;

/* Reports the contacts that have ended, too. False if memory runs out. */
bool rtk_collide_members(narrow_phase *narrow, rtk_world *world, broad_phase *broad,
                         const selection *chosen, draft_set *drafts, event_reports *reports);

void rtk_narrow_phase_release(narrow_phase *narrow, const rtk_allocator *allocator);

#endif
