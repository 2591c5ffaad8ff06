/* A cylinder along y. Its `half` is (radius, half the height, radius), and its `radius` is zero.
 *
 * Its surface is a *side* and two flat *caps*, which meet the side in circles: the *rims*. */
#ifndef RETICK_ENGINE_SHAPE_CYLINDER_H
#define RETICK_ENGINE_SHAPE_CYLINDER_H

#include "engine/base/bearing.h"
#include "engine/shape/shape.h"

enum {
    /* A direction within 45 degrees of the axis faces a cap, and any other the side. */
    CAP_COSINE = 94906266
};

extern const shape_type rtk_cylinder_type;

/* a x b, for two units. */
static inline triple unit_cross(triple a, triple b) {
    return triple_of(vec3_cross(triple_narrow(a), triple_narrow(b), UNIT_BITS));
}

/* The direction and length of the part of a position or a unit that lies across an axis; zero if
 * there is none. Two cross products keep it square to the axis, however short that part is. */
triple rtk_across_axis(triple axis, triple v, int64_t *length);

/* Where a cap's contact points begin: towards the point of its rim that lies furthest along a
 * direction. If the rim is level, it is `spoke` instead, so that noise does not move them. */
triple rtk_first_spoke(triple axis, triple spoke, fix16_t radius, triple direction);

#endif
