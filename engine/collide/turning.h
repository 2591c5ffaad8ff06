/* The narrow phase for solids that turn so far in a pass that a straight sweep would miss. */
#ifndef RETICK_ENGINE_TURNING_H
#define RETICK_ENGINE_TURNING_H

#include "engine/collide/collide.h"

/* A solid that turns about a pivot while that travels. */
typedef struct flight {
    const solid *start;
    rtk_fine3 arm; /* from the pivot to the solid's centre */
    rtk_fine3 travel;
    rtk_fine3 turn; /* in radians */
    rtk_fine swing; /* the furthest that the turn moves any point */
    bool driven;    /* no contact can slow it */
} flight;

typedef enum turning_outcome {
    TURNING_MISS,
    TURNING_NEAR, /* they start within the contact margin; there is no manifold */
    TURNING_HIT,
} turning_outcome;

/* The manifold at the first touch, with its separations taken back to the start. The anchors have
 * turned with their solids about the pivots, and are measured from the centres before that turn. */
turning_outcome rtk_collide_turning(const flight *a, const flight *b, manifold *result);

/* A contact pushes along a straight line, and a blade that turns by an angle overtakes what it
 * pushed only as far as the arc. For the turn that is left after `time`, this moves a driven B's
 * anchors to where A will have slid, and lengthens their levers by about tan(angle) / angle. */
void rtk_lead_the_turn(const flight *a, const flight *b, unit time, manifold *m);

#endif
