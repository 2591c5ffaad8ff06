/* A cylinder along y. Its `half` is (radius, half the height, radius), and its `radius` is zero.
 *
 * Its surface is a *side* and two flat *caps*, which meet the side in circles: the *rims*. */
#ifndef RETICK_ENGINE_SHAPE_CYLINDER_H
#define RETICK_ENGINE_SHAPE_CYLINDER_H

#include "engine/base/bearing.h"
#include "engine/shape/shape.h"

enum {
    /* A direction within 45 degrees of the axis faces a cap, and any other the side. */
    CAP_COSINE = 94906266,
    /* In radians: how far a leaning cap can rock sideways before another of its points lands. */
    RIM_TILT = UNIT_ONE / 512,
};

extern const shape_type rtk_cylinder_type;

/* a x b, for two units. */
static inline triple unit_cross(triple a, triple b) {
    return triple_of(vec3_cross(triple_narrow(a), triple_narrow(b), UNIT_BITS));
}

/* The direction and length of the part of a position or a unit that lies across an axis; zero if
 * there is none. Two cross products keep it square to the axis, however short that part is. */
triple rtk_across_axis(triple axis, triple v, int64_t *length);

/* The four points that stand for a rim: its lowest, the one opposite, and one to each side.
 *
 * A level cap has them in a square. As it leans, those at the sides close in on the lowest, since
 * that runs far along the rim at the least tilt sideways. The solver cannot follow it within a
 * pass, and with no point near to land on, the cap would rock ever harder. */
typedef struct rim_points {
    triple spoke;         /* unit: towards the lowest */
    int64_t cosine, sine; /* unit: of the angle from that to the two beside it */
} rim_points;

/* A level rim starts at `spoke`, so that noise does not move its points. */
rim_points rtk_rim_points(triple axis, triple spoke, fix16_t radius, triple down);

#endif
