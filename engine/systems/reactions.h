/* For systems that push bodies before a step. Several may push one body, so each only adds to its
 * motion and its forces, and the sums are brought within their limits at the end. Doing that after
 * each would make their order matter. */
#ifndef RETICK_ENGINE_SYSTEMS_REACTIONS_H
#define RETICK_ENGINE_SYSTEMS_REACTIONS_H

#include "engine/world/world.h"

/* What a rate gives in one frame. */
static inline rtk_fine3 per_frame(rtk_fine3 rate, int64_t hz) {
    return (rtk_fine3){divide_rounded(rate.x, hz), divide_rounded(rate.y, hz),
                       divide_rounded(rate.z, hz)};
}

/* Adds an acceleration or a change of velocity that acts at a point of a dynamic body. */
void rtk_add_gain_at(const body_entry *entry, rtk_fine3 point, rtk_fine3 gain, rtk_fine3 *linear,
                     rtk_fine3 *angular);

/* The speed that a point of a dynamic body gains along a direction, for a push that way which would
 * give its whole mass 1 m/s. */
rtk_fine rtk_mobility_at(const body_entry *entry, rtk_fine3 point, vec3 direction);

/* For a body whose motion is written too. False if memory runs out. */
bool rtk_add_forces(rtk_world *world, uint32_t slot, forces_record more);

/* Limits the forces and motions that were written since `begin`, and fills in the caches. */
void rtk_finish_motions(rtk_world *world, journal_position begin);

#endif
