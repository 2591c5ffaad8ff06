/* Tests that settle most of the pairs whose bounds overlap, in a few products. */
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

static inline bool has_straight_core(const solid *s) {
    return s->kind == RTK_SHAPE_CAPSULE || s->kind == RTK_SHAPE_SPHERE;
}

/* Whether two capsules or spheres surely stay `margin` apart while `b` travels. False if they are
 * too large to tell. Their cores' nearest points are guessed, which gives a plane between them. */
static ALWAYS_INLINE bool cores_stay_clear(const solid *a, const solid *b, rtk_fine3 travel,
                                           rtk_fine margin) {
    const int bits = 20; /* so that the square of a product of two lengths fits */
    const int shift = FINE_BITS - bits;
    const int64_t half_a = shift_up(a->half.y, bits - FIX16_BITS);
    const int64_t half_b = shift_up(b->half.y, bits - FIX16_BITS);
    int64_t clearance = (margin + fine_from_fix16((int64_t)a->radius + b->radius)) >> shift;
    triple offset = triple_from_fine(fine3_sub(b->center, a->center), shift);
    triple move = triple_from_fine(travel, shift);
    if ((triple_largest(offset) | triple_largest(move) | half_a | half_b | clearance) >=
        MOST_CLEARANCE >> (shift + 1)) {
        return false;
    }
    triple axis_a = triple_of(a->axes.y);
    triple axis_b = triple_of(b->axes.y);
    int64_t cosine = triple_dot(axis_a, axis_b);
    int64_t ahead_a = triple_dot(offset, axis_a);
    int64_t ahead_b = triple_dot(offset, axis_b);
    int64_t on_a = 0;
    int64_t on_b = 0;
    UNROLLED
    for (int round = 0; round < 2; round++) {
        on_a = clamp64(ahead_a + times_unit(on_b, cosine), -half_a, half_a);
        on_b = clamp64(times_unit(on_a, cosine) - ahead_b, -half_b, half_b);
    }
    triple across = triple_advance(triple_advance(offset, axis_b, on_b), axis_a, -on_a);
    int64_t gap = triple_dot_wide(across, offset) + min64(triple_dot_wide(across, move), 0) -
                  abs64(triple_dot(across, axis_a)) * half_a -
                  abs64(triple_dot(across, axis_b)) * half_b;
    gap >>= bits;
    int64_t least =
        ((triple_dot_wide(across, across) >> bits) + 1) * ((clearance * clearance >> bits) + 1);
    return gap > 0 && gap * gap > least;
}

#endif
