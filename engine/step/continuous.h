/* Continuous collision after the solver, by motion clamping.
 *
 * A pass makes contacts for each body's free flight. A body that is struck leaves that flight, and
 * may cross something that it has no contact with. So the path of each such stray is swept against
 * everything near it, and cut short at the first touch. The body keeps its velocity, and the next
 * pass has the impact. A body that spins fast is swept likewise, against what cannot give way,
 * because its contacts are only linear in the turn. */
#ifndef RETICK_ENGINE_STEP_CONTINUOUS_H
#define RETICK_ENGINE_STEP_CONTINUOUS_H

#include "engine/step/path.h"

typedef struct swept_body {
    path route;
    uint32_t member;
    bool strays;    /* rather than only spins */
    bool unchecked; /* since its path, or one near it, last changed */
    bool cut;
} swept_body;

typedef ARRAY(swept_body) swept_list;
typedef ARRAY(keyed_slot) keyed_list;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct continuous_state {
    swept_list bodies;
    tree paths;           /* of the strays; a leaf is a place in `bodies` */
    keyed_list obstacles; /* near one path, by id */
} continuous_state;

#endif
