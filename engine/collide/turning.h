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
    rtk_fine bulge; /* how much of that is the centre's straying from a straight line */
    bool driven;    /* no contact can slow it */
} flight;

/* At most how far a turn about a pivot moves the surface of a convex solid. A ball does not swing
 * about its centre, nor a capsule or a cylinder about its axis. */
rtk_fine rtk_swing_of(const solid *s, rtk_fine3 arm, rtk_fine3 turn);

/* turn x arm, for less than 8 radians. */
static inline rtk_fine3 moved_by_turn(rtk_fine3 turn, rtk_fine3 arm) {
    vec3 w = fine3_narrow(turn, 0);
    return (rtk_fine3){fine_multiply(arm.z, w.y, FINE_BITS) - fine_multiply(arm.y, w.z, FINE_BITS),
                       fine_multiply(arm.x, w.z, FINE_BITS) - fine_multiply(arm.z, w.x, FINE_BITS),
                       fine_multiply(arm.y, w.x, FINE_BITS) - fine_multiply(arm.x, w.y, FINE_BITS)};
}

/* A's flight as a body that flies B's sees it, where both arms lead to A's solid. It turns about
 * its own centre, and its swing also covers how far that strays from a straight line. */
flight rtk_flight_past(const flight *a, const flight *b);

/* Holds the solid throughout its flight, with a margin. */
bounds rtk_flight_bounds(const flight *f, rtk_fine margin);

typedef enum turning_outcome {
    TURNING_MISS,
    TURNING_NEAR, /* they start within the contact margin; there is no manifold */
    TURNING_HIT,
} turning_outcome;

/* The manifold at the first touch, with its separations taken back to the start. The anchors have
 * turned with their solids about the pivots, and are measured from the centres before that turn. */
turning_outcome rtk_collide_turning(const flight *a, const flight *b, manifold *result);

/* How deep two solids may go: `depth`, or `further` beyond where they start, if that is deeper. */
typedef struct overlap_limit {
    rtk_fine depth;
    rtk_fine further;
} overlap_limit;

typedef struct overlap_onset {
    unit time;       /* at which they reach the limit */
    unit touch_time; /* about when they began to go in */
    vec3 normal;     /* unit, from A to B */
} overlap_onset;

/* False if they stay within the limit. */
bool rtk_find_overlap_onset(const flight *a, const flight *b, overlap_limit limit,
                            overlap_onset *onset);

/* A contact pushes along a straight line, and a blade that turns by an angle overtakes what it
 * pushed only as far as the arc. For the turn that is left after `time`, this moves a driven B's
 * anchors to where A will have slid, and lengthens their levers by about tan(angle) / angle. */
void rtk_lead_the_turn(const flight *a, const flight *b, unit time, manifold *m);

#endif
