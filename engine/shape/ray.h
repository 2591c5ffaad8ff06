/* A ray as a kind of shape sees it. */
#ifndef RETICK_ENGINE_SHAPE_RAY_H
#define RETICK_ENGINE_SHAPE_RAY_H

#include "engine/base/triple.h"

/* A ray in a shape's own frame. Lengths are fine lengths less `shift` low bits. */
typedef struct local_ray {
    triple origin;
    triple direction; /* unit */
    int shift;
    int64_t length; /* a shape may ignore what lies beyond it */
} local_ray;

/* Where a ray's line goes into a shape: behind the origin, if that is inside. */
typedef struct ray_entry {
    int64_t distance;
    triple normal; /* unit, outward */
    uint32_t part; /* a convex shape leaves it alone */
} ray_entry;

/* How far along a line it enters a ball about the origin. False if the ball is missed or all
 * behind. The lengths are in any one format. */
bool rtk_enter_ball(triple origin, triple direction, int64_t radius, int64_t *distance);

#endif
