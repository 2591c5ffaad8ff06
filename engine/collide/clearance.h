/* A test that settles most of the pairs whose bounds overlap, in a few products. */
#ifndef RETICK_ENGINE_COLLIDE_CLEARANCE_H
#define RETICK_ENGINE_COLLIDE_CLEARANCE_H

#include "engine/base/triple.h"
#include "engine/shape/shape.h"

enum {
    CLEARANCE_BITS = 24 /* Q7.24 metres */
};

/* Lengths of a few times this can be squared. */
#define MOST_CLEARANCE ((rtk_fine)FINE_ONE * 16)

/* Whether a ball surely stays clear of a convex solid, which may swing, while it travels. False if
 * they are too large to tell. `travel` and `swing` have CLEARANCE_BITS. */
static ALWAYS_INLINE bool ball_stays_clear(const solid *other, rtk_fine3 center, rtk_fine radius,
                                           vec3 travel, int32_t swing) {
    const int shift = FINE_BITS - CLEARANCE_BITS;
    rtk_fine3 offset = fine3_sub(center, other->center);
    radius += fine_from_fix16(other->radius);
    if (!fine3_within(offset, MOST_CLEARANCE) || radius > MOST_CLEARANCE) {
        return false;
    }
    bool has_sides = other->kind != RTK_SHAPE_SPHERE;
    triple apart = triple_from_fine(offset, shift);
    if (has_sides) {
        triple half = triple_from_fine(fine3_from_fix16(other->half), shift);
        apart = triple_beyond(triple_to_local(&other->axes, apart), half);
    }
    int64_t clearance = (radius >> shift) + swing;
    int64_t spare = triple_dot_wide(apart, apart) - clearance * clearance;
    if (spare <= 0) {
        return false;
    }
    /* The squared distance stays above its tangent at the start. */
    triple move = has_sides ? triple_to_local(&other->axes, triple_of(travel)) : triple_of(travel);
    return spare + 2 * triple_dot_wide(apart, move) > 0;
}

#endif
