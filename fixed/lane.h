/* Lanes: LANES integers handled at once. Include one back end (lane_scalar.h, lane_neon.h, ...) and
 * then this file. Every operation is exact or wraps, so the back end never changes a bit.
 *
 * A back end provides `lane` (32 bits each), `wide` (64 bits each) and:
 *
 *     lane_of(x)                        x in every lane
 *     lane_load(p), lane_store(p, a)    LANES words, of any alignment
 *     lane_load_packed(p), lane_store_packed(p, a)     PACKED_WORDS words, at most a row, that lie
 *                                       side by side: for work that has no products
 *     lane_add, lane_sub, lane_min, lane_max, lane_and, lane_or
 *     lane_shift_left(a, n), lane_shift_right(a, n)    the second keeps the sign
 *     lane_greater(a, b)                a mask: all ones where true
 *     lane_select(mask, a, b), lane_any(mask)
 *     lane_gather(rows, columns)        transposes one row of ROW_WORDS for each lane
 *     lane_scatter(rows, columns)       and back
 *     wide_mul(a, b), wide_add, wide_sub
 *     narrow(w, n)                      the low word of w / 2^n, rounded, for n from 1 to 32
 *     wide_high(w)                      the high word
 *
 * One that defines LANE_COUNTS_ZEROS also has lane_leading_zeros(a) and lane_shift_each(a, counts).
 */
#ifndef RETICK_FIXED_LANE_H
#define RETICK_FIXED_LANE_H

#include <string.h>

#include "fixed/arith_vector.h"

typedef struct lane3 {
    lane x, y, z;
} lane3;

/* Makes the compiler read memory again. It would otherwise keep what it has read for a later use,
 * and for want of registers copy that to the stack. */
static ALWAYS_INLINE void forget_loads(void) {
#if defined(FLATTENED)
    __asm__ volatile("" ::: "memory");
#endif
}

/* One lane's word. Every back end spaces them evenly, from the first byte. */
static ALWAYS_INLINE int32_t lane_get(const lane *a, uint32_t index) {
    int32_t word = 0;
    memcpy(&word, (const uint8_t *)a + index * (sizeof *a / LANES), sizeof word);
    return word;
}

static ALWAYS_INLINE vec3 lane3_get(const lane3 *v, uint32_t index) {
    return (vec3){lane_get(&v->x, index), lane_get(&v->y, index), lane_get(&v->z, index)};
}

static ALWAYS_INLINE lane lane_zero(void) {
    return lane_of(0);
}

static ALWAYS_INLINE lane lane_negate(lane a) {
    return lane_sub(lane_zero(), a);
}

static ALWAYS_INLINE lane lane_abs(lane a) {
    return lane_max(a, lane_negate(a));
}

/* To +-limit. */
static ALWAYS_INLINE lane lane_clamp(lane a, lane limit) {
    return lane_max(lane_min(a, limit), lane_negate(limit));
}

static ALWAYS_INLINE lane lane_unless(lane mask, lane a) {
    return lane_select(mask, lane_zero(), a);
}

/* a * b / 2^bits. */
static ALWAYS_INLINE lane lane_mul(lane a, lane b, int bits) {
    return narrow(wide_mul(a, b), bits);
}

static ALWAYS_INLINE lane lane_scale(lane a, lane ratio) {
    return lane_mul(a, ratio, UNIT_BITS);
}

static ALWAYS_INLINE lane3 lane3_zero(void) {
    return (lane3){lane_zero(), lane_zero(), lane_zero()};
}

static ALWAYS_INLINE lane3 lane3_add(lane3 a, lane3 b) {
    return (lane3){lane_add(a.x, b.x), lane_add(a.y, b.y), lane_add(a.z, b.z)};
}

static ALWAYS_INLINE lane3 lane3_sub(lane3 a, lane3 b) {
    return (lane3){lane_sub(a.x, b.x), lane_sub(a.y, b.y), lane_sub(a.z, b.z)};
}

static ALWAYS_INLINE lane3 lane3_and(lane3 a, lane3 mask) {
    return (lane3){lane_and(a.x, mask.x), lane_and(a.y, mask.y), lane_and(a.z, mask.z)};
}

static ALWAYS_INLINE lane3 lane3_scale(lane3 v, lane ratio) {
    return (lane3){lane_scale(v.x, ratio), lane_scale(v.y, ratio), lane_scale(v.z, ratio)};
}

/* Axis by axis, a * b / 2^bits. */
static ALWAYS_INLINE lane3 lane3_multiply(lane3 a, lane3 b, int bits) {
    return (lane3){lane_mul(a.x, b.x, bits), lane_mul(a.y, b.y, bits), lane_mul(a.z, b.z, bits)};
}

static ALWAYS_INLINE wide wide_dot(lane3 a, lane3 b) {
    return wide_add(wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)), wide_mul(a.z, b.z));
}

/* The part of v along a direction, in v's format. */
static ALWAYS_INLINE lane lane3_dot(lane3 v, lane3 direction) {
    return narrow(wide_dot(v, direction), UNIT_BITS);
}

/* v x direction, in v's format. */
static ALWAYS_INLINE lane3 lane3_cross(lane3 v, lane3 d) {
    return (lane3){narrow(wide_sub(wide_mul(v.y, d.z), wide_mul(v.z, d.y)), UNIT_BITS),
                   narrow(wide_sub(wide_mul(v.z, d.x), wide_mul(v.x, d.z)), UNIT_BITS),
                   narrow(wide_sub(wide_mul(v.x, d.y), wide_mul(v.y, d.x)), UNIT_BITS)};
}

/* The sum of directions[i] * amounts[i], rounded once. */
static ALWAYS_INLINE lane3 lane3_combine(const lane3 *directions, const lane *amounts, int count) {
    wide x = wide_mul(directions[0].x, amounts[0]);
    wide y = wide_mul(directions[0].y, amounts[0]);
    wide z = wide_mul(directions[0].z, amounts[0]);
    UNROLLED
    for (int i = 1; i < count; i++) {
        x = wide_add(x, wide_mul(directions[i].x, amounts[i]));
        y = wide_add(y, wide_mul(directions[i].y, amounts[i]));
        z = wide_add(z, wide_mul(directions[i].z, amounts[i]));
    }
    return (lane3){narrow(x, UNIT_BITS), narrow(y, UNIT_BITS), narrow(z, UNIT_BITS)};
}

enum {
    MANTISSA_BITS = 29, /* a mantissa is 1 to 2 in Q2.29 */
    MANTISSA_ONE = 1 << MANTISSA_BITS,
};

/* Doubles a, b and c together until `a`, which is positive, is at least a mantissa, but no more
 * than 2 * first_step - 1 times. */
static ALWAYS_INLINE void lane_normalize(lane *a, lane *b, lane *c, int first_step) {
#if defined(LANE_COUNTS_ZEROS)
    lane room = lane_sub(lane_leading_zeros(*a), lane_of(31 - MANTISSA_BITS));
    lane steps = lane_min(lane_max(room, lane_zero()), lane_of(2 * first_step - 1));
    *a = lane_shift_each(*a, steps);
    *b = lane_shift_each(*b, steps);
    *c = lane_shift_each(*c, steps);
#else
    UNROLLED
    for (int step = first_step; step > 0; step /= 2) {
        lane small = lane_greater(lane_of(2 * MANTISSA_ONE >> step), *a);
        *a = lane_select(small, lane_shift_left(*a, step), *a);
        *b = lane_select(small, lane_shift_left(*b, step), *b);
        *c = lane_select(small, lane_shift_left(*c, step), *c);
    }
#endif
}

/* 1 / mantissa in Q2.29, from below and within 2^-16: a line, then two Newton steps. */
static ALWAYS_INLINE lane lane_reciprocal(lane mantissa) {
    lane slope = lane_of(MANTISSA_ONE / 17 * 8);
    lane guess =
        lane_sub(lane_of(MANTISSA_ONE / 17 * 24), lane_mul(mantissa, slope, MANTISSA_BITS));
    UNROLLED
    for (int step = 0; step < 2; step++) {
        lane error = lane_sub(lane_of(2 * MANTISSA_ONE), lane_mul(mantissa, guess, MANTISSA_BITS));
        guess = lane_mul(guess, error, MANTISSA_BITS);
    }
    return guess;
}

/* 1 / sqrt(x) for a unit x from 1 to 8, from below and within 0.2%: a cubic, then a Newton step. */
static ALWAYS_INLINE lane lane_inverse_root(lane x) {
    static const unit cubic[] = {176926888, -55135256, 8737860, -486505};
    lane guess = lane_of(cubic[3]);
    UNROLLED
    for (int power = 2; power >= 0; power--) {
        guess = lane_add(lane_scale(guess, x), lane_of(cubic[power]));
    }
    lane error = lane_sub(lane_of(3 * UNIT_ONE), lane_scale(lane_scale(guess, x), guess));
    return lane_mul(guess, error, UNIT_BITS + 1);
}

#endif
