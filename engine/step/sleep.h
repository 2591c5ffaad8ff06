/* Sleep. An island falls asleep when each of its bodies has been slow for half a second and would
 * stay at rest: nothing accelerates it, and no motor runs. */
#ifndef RETICK_ENGINE_STEP_SLEEP_H
#define RETICK_ENGINE_STEP_SLEEP_H

#include "engine/step/drafts.h"
#include "engine/step/events.h"

typedef struct sleep_note {
    bool restless; /* something keeps the body awake, however slow it is */
    bool drowsy;   /* it could sleep */
} sleep_note;

/* Keeps the count of how long a dynamic body has been slow. Returns whether it is drowsy. */
bool rtk_update_stillness(const settings_record *settings, const body_entry *entry, bool restless,
                          motion_record *next);

/* Lets an island of `count` members sleep, if they all may. `notes` are by member. False if memory
 * runs out. */
bool rtk_let_island_sleep(const rtk_world *world, const uint32_t *members, uint32_t count,
                          const sleep_note *notes, draft_set *drafts, worker_reports *reports);

#endif
