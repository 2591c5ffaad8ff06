/* Taking back what a timeline was told about frames that are not confirmed. */
#ifndef RETICK_ROLLBACK_RETRACT_H
#define RETICK_ROLLBACK_RETRACT_H

#include <retick/timeline.h>

/* Drops the commands of every frame from `confirmed` on. Not during a frame or a visit. */
void rtk_timeline_retract_commands(rtk_timeline *timeline);

#endif
