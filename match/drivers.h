/* Drivers: small rules that a scene attaches to its items with keys such as "match.shuttle". */
#ifndef RETICK_MATCH_DRIVERS_H
#define RETICK_MATCH_DRIVERS_H

#include "match/match.h"

rtk_status match_add_drivers(const rtk_scene *scene, match *game, rtk_error *error);

/* Sets a character's walk only if that changes it. */
void match_walk(rtk_world *world, rtk_id character, rtk_vec3 velocity);

#endif
