/* Casts that start on a surface.
 *
 * A shape that rests on a surface, or was moved to where a cast stopped, is never exactly on it: it
 * has sunk in a little, or been rounded. So each surface that the start touches is taken as a
 * plane. A cast that leaves such a plane, or slides along it, passes everything that lies behind
 * it. That includes the next tile of a floor. */
#ifndef RETICK_ENGINE_QUERY_TOUCHING_START_H
#define RETICK_ENGINE_QUERY_TOUCHING_START_H

#include "engine/query/search.h"

enum {
    MAX_TOUCHED_PLANES = 8
};

typedef struct touched_plane {
    vec3 normal;    /* unit, out of the surface */
    rtk_fine depth; /* of the start behind it; a little below zero if it is just clear */
} touched_plane;

/* Set the first three members, and zero the rest. */
typedef struct touching_start {
    const rtk_world *world;
    const rtk_filter *filter;
    const cast *moving;

    bool surveyed; /* the planes are found only when a hit needs them */
    uint32_t count;
    touched_plane planes[MAX_TOUCHED_PLANES];
} touching_start;

/* Whether a ray's hit could be due to a start on a surface. */
bool rtk_ray_may_touch(vec3 direction, const cast_hit *hit);

/* Takes an exact hit on a convex part. False if the cast only leaves the part or slides along it.
 * Otherwise fills in the hit's depth, and calls it inside only if that is more than a touch. */
bool rtk_revise_hit(touching_start *start, const solid *part, cast_hit *hit);

#endif
