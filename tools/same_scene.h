/* Telling whether a saved match was played from a given scene. */
#ifndef RETICK_TOOLS_SAME_SCENE_H
#define RETICK_TOOLS_SAME_SCENE_H

#include "match/match.h"

enum {
    REASON_CAPACITY = 512
};

/* A snapshot does not name its scene, so this compares what playing never changes: the settings,
 * the players and drivers, the bodies and their shapes, and the joints that have not broken. False,
 * with the first difference in `reason`, if `saved` cannot have come from `start`. */
bool is_same_scene(const match *start, const match *saved, char reason[REASON_CAPACITY]);

#endif
