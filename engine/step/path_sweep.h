/* Sweeps two bodies along their paths, to find when they first touch. */
#ifndef RETICK_ENGINE_STEP_PATH_SWEEP_H
#define RETICK_ENGINE_STEP_PATH_SWEEP_H

#include "engine/solve/body.h"
#include "engine/step/path.h"

/* Two shapes, each on its body's path. Side A's is convex. */
typedef struct shape_sweep {
    const path *routes[SIDES];
    uint32_t slots[SIDES];
    uint32_t shapes[SIDES];
} shape_sweep;

typedef struct first_touch {
    unit time; /* more than 1 if there is none */
    vec3 normal;
    uint32_t slot; /* of side B */
} first_touch;

/* How a path has left the free flight by the end of each leg, in the body's axes. */
typedef struct departure {
    uint32_t count;
    rtk_fine3 travels[MOST_LEGS];
    rtk_fine3 turns[MOST_LEGS];
    rtk_fine angle; /* at least the furthest that the body turns */
} departure;

departure rtk_departure_of(const path *route, const path *predicted);

/* At most how far a point of a shape gets from the straight line for which its contacts with
 * surfaces were made. */
rtk_fine rtk_departure_at(const departure *off, const shape_record *shape);

/* If the shapes go into one another by `depth`, and touch before `first`, replaces that. */
void rtk_sweep_shapes(const shape_sweep *pair, rtk_fine depth, first_touch *first);

/* How far a body that keeps its course must push another that has stopped against it. */
rtk_fine3 rtk_carried_by(const path *carrier, const path *stopped, const first_touch *touch);

#endif
