/* Ends a pass: journals its drafts island by island, then the islands that it reuses, and adds the
 * events of both to the frame's. */
#ifndef RETICK_ENGINE_STEP_COMMIT_H
#define RETICK_ENGINE_STEP_COMMIT_H

#include "engine/step/islands.h"
#include "engine/step/reuse.h"

/* Which of its frame's passes one is. */
typedef struct pass_number {
    uint32_t index;
    bool last;
} pass_number;

typedef struct committer {
    slot_list positions; /* by member: of its motion's change, within the pass */
    journalled_events events;
} committer;

/* The journal takes over the drafts that it installs, and leaves the set empty. False if memory
 * runs out. */
bool rtk_commit_pass(committer *c, rtk_world *world, pass_number number, const island_set *islands,
                     draft_set *drafts, const event_reports *reports, reuse_plan *reuse);

#endif
