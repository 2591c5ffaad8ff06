/* The events of contacts: begin, end and hit. Each call returns false if memory runs out. */
#ifndef RETICK_ENGINE_STEP_CONTACT_EVENTS_H
#define RETICK_ENGINE_STEP_CONTACT_EVENTS_H

#include "engine/step/drafts.h"
#include "engine/step/events.h"

/* Ends the touching contacts that a body owns and its next motion lacks. */
bool rtk_report_lost_contacts(const reporter *to, const body_entry *owner,
                              const motion_record *next);

/* After the solver: reports on a body's contacts, and marks those that touch. */
bool rtk_report_contacts(const reporter *to, const rtk_world *world, const body_draft *draft);

/* Ends the contacts that a destroyed body owned. */
bool rtk_report_retired(rtk_world *world, rtk_id id, const motion_record *motion);

/* Asks the cache for what rtk_report_contacts() will read beyond the draft. */
void rtk_prefetch_reports(const rtk_world *world, const body_draft *draft);

#endif
