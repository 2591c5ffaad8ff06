/* The narrow phase: where two convex solids touch, or will. */
#ifndef RETICK_ENGINE_COLLIDE_H
#define RETICK_ENGINE_COLLIDE_H

#include "engine/collide/manifold.h"
#include "engine/shape/shape.h"

/* The points at which the solids are within `margin` of each other. False if there are none.
 * Boxes that are apart have points only where one is in front of the other's face or edge. */
bool rtk_collide(const solid *a, const solid *b, rtk_fine margin, manifold *result);

/* Solids that start within this share of the slop are in touch. */
enum {
    TOUCH_SHARE = 16
};

typedef enum sweep_outcome {
    SWEEP_MISS,  /* they stay further apart than the margin, or graze with no points */
    SWEEP_GRAZE, /* they come within it, but overlap by no more than the slop */
    SWEEP_HIT,   /* they overlap by more, or are in touch from the start */
} sweep_outcome;

/* Moves B by `travel` against A. The manifold is built at the impact or the closest approach, whose
 * fraction of the travel is `time`, with its separations taken back to the start. */
sweep_outcome rtk_collide_moving(const solid *a, const solid *b, rtk_fine3 travel, rtk_fine margin,
                                 rtk_fine slop, manifold *result, unit *time);

#endif
