/* Integration: after the solver, moves each member's draft to where the pass leaves it, and reports
 * on it. */
#ifndef RETICK_ENGINE_STEP_INTEGRATE_H
#define RETICK_ENGINE_STEP_INTEGRATE_H

#include "engine/step/continuous.h"
#include "engine/step/sleep.h"
#include "engine/step/workers.h"

typedef struct integration {
    rtk_world *world;
    const solver *solved;
    const uint32_t *solver_indices; /* by slot */
    bool last_pass;                 /* of its frame, which clears the forces */

    draft_set *drafts;
    sleep_note *sleep_notes; /* by member */
    stray_reports *strays;
    event_reports *reports;
} integration;

/* The context is an `integration`, and the item a member. */
worker_job rtk_integrate_member;

#endif
