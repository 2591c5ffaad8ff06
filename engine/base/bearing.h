/* A bearing is a direction that is not made a unit, which saves a root and a division. It is only
 * shifted, until its largest component has BEARING_BITS. Two bearings can be multiplied. */
#ifndef RETICK_ENGINE_BASE_BEARING_H
#define RETICK_ENGINE_BASE_BEARING_H

#include "engine/base/triple.h"

enum {
    BEARING_BITS = 30
};

/* For components below 2^62. Zero gives zero. */
static ALWAYS_INLINE triple bearing_of(triple v) {
    const int half_word = 32;
    uint64_t all = magnitude64(v.at[0]) | magnitude64(v.at[1]) | magnitude64(v.at[2]);
    int up = half_word + BEARING_BITS - bit_length(all | 1);
    return (triple){{shift_up(v.at[0], up) >> half_word, shift_up(v.at[1], up) >> half_word,
                     shift_up(v.at[2], up) >> half_word}};
}

/* For components below 2^31, or for a position and a unit. */
static ALWAYS_INLINE triple exact_cross(triple a, triple b) {
    return (triple){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

/* The bearing of a x b, for components of up to 2^30. */
static ALWAYS_INLINE triple bearing_across(triple a, triple b) {
    return bearing_of(exact_cross(a, b));
}

/* At least the length, and at most 1.23 times it. */
static ALWAYS_INLINE int64_t rough_length(triple v) {
    triple size = triple_abs(v);
    return (triple_largest(v) + size.at[0] + size.at[1] + size.at[2] + 1) >> 1;
}

#endif
