/* Exact island reuse.
 *
 * After a rewind, the old timeline walks along with the new one. Where a record may differ between
 * them, its shadow is the old timeline's version. An island's result depends only on its own
 * records, the settings and the bodies within its reach, so an old island that no difference can
 * reach is journalled again as it is. The others are spoiled, and are simulated. */
#ifndef RETICK_ENGINE_STEP_REUSE_H
#define RETICK_ENGINE_STEP_REUSE_H

#include "engine/step/events.h"
#include "engine/step/selection.h"

typedef struct reuse_plan {
    rtk_world *world;
    selection *seeds;          /* gets the awake bodies of each island that is spoiled */
    const pass_span *old_pass; /* that this one stands for; null if there is none */
    slot_list old_changes;     /* by slot: where that pass may have moved the body; a hint */
    ARRAY(uint8_t) spoiled;    /* by the position of an old island's first change */
    slot_list moved_to;        /* where each reused change went */
} reuse_plan;

/* Selects the awake bodies whose islands cannot be taken from the old timeline: all of them, if
 * there is none. False if memory runs out. */
bool rtk_plan_reuse(reuse_plan *plan, rtk_world *world, bool last_pass, selection *seeds);

void rtk_spoil_island_of(reuse_plan *plan, uint32_t slot);

/* The most changes and events that reuse can add. */
uint32_t rtk_reusable_changes(const reuse_plan *plan);
uint32_t rtk_reusable_events(const reuse_plan *plan);

/* Journals the unspoiled islands in the pass that starts at `begin`, and adds their events. There
 * must be room for both. */
void rtk_reuse_islands(reuse_plan *plan, journal_position begin, journalled_events *events);

void rtk_reuse_plan_release(reuse_plan *plan, const rtk_allocator *allocator);

#endif
