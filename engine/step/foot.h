/* A *foot* is a flat face with more corners than a manifold has points: a cylinder's cap, or the
 * end of a barrel that is a hull. Four points span only part of it, and a load that leans between
 * two of them would topple the body at 71% of the right force. So the points follow the load. */
#ifndef RETICK_ENGINE_STEP_FOOT_H
#define RETICK_ENGINE_STEP_FOOT_H

#include "engine/step/contact.h"

/* Whether either shape is a hull that lies on a foot. */
bool rtk_is_on_wide_face(const shape_pair *pair, const manifold *m);

/* If the owner stands on a foot, this gives the manifold the part of its rim that the load leans
 * towards. */
void rtk_follow_load(const shape_pair *pair, manifold *m);

/* Whether the load may leave the points of the pair's old manifold, if those are of a foot. */
bool rtk_load_may_shift(const shape_pair *pair);

#endif
