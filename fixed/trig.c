/* Each function folds its argument into a small range and sums a Taylor series there, in unsigned
 * Q32: the terms alternate and shrink, so no partial sum is negative. */
#include "fixed/trig.h"

#include <stddef.h>

#include <retick/angle.h>
#include <retick/scalar.h>

#include "fixed/arith.h"
#include "fixed/length.h"

#define Q32_ONE (UINT64_C(1) << 32)
#define Q32_PI UINT64_C(13493037705)
#define Q32_HALF_PI UINT64_C(6746518852)
#define Q32_QUARTER_PI UINT64_C(3373259426)
#define Q32_TAN_EIGHTH_PI UINT64_C(1779033704)
#define INVERSE(n) ((uint32_t)((Q32_ONE + (n) / 2) / (n)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The coefficients after the leading 1, from the highest power down. */
static const uint32_t sine_terms[] = {
    INVERSE(39916800), INVERSE(362880), INVERSE(5040), INVERSE(120), INVERSE(6),
};
static const uint32_t cosine_terms[] = {
    INVERSE(3628800), INVERSE(40320), INVERSE(720), INVERSE(24), INVERSE(2),
};
static const uint32_t arctangent_terms[] = {
    INVERSE(21), INVERSE(19), INVERSE(17), INVERSE(15), INVERSE(13),
    INVERSE(11), INVERSE(9),  INVERSE(7),  INVERSE(5),  INVERSE(3),
};

static uint64_t multiply(uint64_t a, uint64_t b) {
    return (a * b + Q32_ONE / 2) >> 32;
}

/* 1 - a x^2 + b x^4 - ..., for x below 1. */
static uint64_t even_series(uint64_t x, const uint32_t *terms, size_t count) {
    uint64_t square = multiply(x, x);
    uint64_t sum = terms[0];
    for (size_t i = 1; i < count; i++) {
        sum = terms[i] - multiply(square, sum);
    }
    return Q32_ONE - multiply(square, sum);
}

/* A Q28 angle as a Q64 fraction of a turn: whole turns wrap away. The factor 2^36 / (2 pi) is held
 * to 64 fractional bits, so that even the largest angle loses nothing. */
static uint64_t to_turns(uint64_t angle) {
    const uint64_t whole = UINT64_C(10937044409);
    const uint64_t upper = UINT64_C(0x391054A7);
    const uint64_t lower = UINT64_C(0xF09D5F47);
    uint64_t high = angle >> 32;
    uint64_t low = angle & UINT32_MAX;
    return angle * whole + high * upper + (high * lower >> 32) + (low * upper >> 32);
}

static int32_t to_unit(uint64_t value, bool negative) {
    int32_t size = (int32_t)shift_down((int64_t)value, 32 - RTK_FINE_QUAT_BITS);
    return negative ? -size : size;
}

void rtk_sin_cos_fine(rtk_fine angle, int32_t *sine, int32_t *cosine) {
    uint64_t turns = to_turns(magnitude64(angle));
    uint64_t octant = turns >> 61;
    uint64_t along = (turns >> 29) & UINT32_MAX;

    /* x is the angle to the nearest axis, which is the y axis in octants 1, 2, 5 and 6. */
    uint64_t x = multiply(octant % 2 == 0 ? along : Q32_ONE - along, Q32_QUARTER_PI);
    uint64_t minor = multiply(x, even_series(x, sine_terms, COUNT(sine_terms)));
    uint64_t major = even_series(x, cosine_terms, COUNT(cosine_terms));
    bool steep = (octant + 1) % 4 >= 2;
    *sine = to_unit(steep ? major : minor, (octant >= 4) != (angle < 0));
    *cosine = to_unit(steep ? minor : major, octant >= 2 && octant < 6);
}

/* For a ratio of at most tan(pi / 8). 0 / 0 counts as 0. */
static uint64_t small_arctangent(uint64_t rise, uint64_t run) {
    uint64_t x = run == 0 ? 0 : (rise << 32) / run;
    return multiply(x, even_series(x, arctangent_terms, COUNT(arctangent_terms)));
}

/* For rise <= run. */
static uint64_t octant_angle(uint64_t rise, uint64_t run) {
    int excess = max32(bit_length(run) - 32, 0);
    rise >>= excess;
    run >>= excess;
    if (rise << 32 <= run * Q32_TAN_EIGHTH_PI) {
        return small_arctangent(rise, run);
    }
    return Q32_QUARTER_PI - small_arctangent(run - rise, run + rise);
}

rtk_fine rtk_atan2_fine(int64_t y, int64_t x) {
    uint64_t rise = magnitude64(y);
    uint64_t run = magnitude64(x);
    uint64_t acute = rise <= run ? octant_angle(rise, run) : Q32_HALF_PI - octant_angle(run, rise);
    rtk_fine angle = shift_down((int64_t)(x < 0 ? Q32_PI - acute : acute), 32 - RTK_FINE_BITS);
    return y < 0 ? -angle : angle;
}

fix16_t rtk_sin(fix16_t angle) {
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(rtk_fine_from_fix16(angle), &sine, &cosine);
    return angle < 0 ? -fix16_from_unit(-sine) : fix16_from_unit(sine);
}

fix16_t rtk_cos(fix16_t angle) {
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(rtk_fine_from_fix16(angle), &sine, &cosine);
    return fix16_from_unit(cosine);
}

/* Rounds ties away from zero, so that mirrored arguments give mirrored results. */
static fix16_t angle_of(int64_t y, int64_t x) {
    return (fix16_t)divide_rounded(rtk_atan2_fine(y, x), RTK_FINE_ONE / RTK_ONE);
}

fix16_t rtk_atan2(fix16_t y, fix16_t x) {
    return angle_of(y, x);
}

/* The sides of a right triangle whose hypotenuse is 1, in Q30. */
static int64_t given_side(fix16_t value) {
    return shift_up(clamp32(value, -RTK_ONE, RTK_ONE), RTK_FINE_QUAT_BITS - RTK_FIX16_BITS);
}

static int64_t other_side(int64_t side) {
    return rtk_sqrt64((uint64_t)((RTK_FINE_QUAT_ONE - side) * (RTK_FINE_QUAT_ONE + side)));
}

fix16_t rtk_asin(fix16_t sine) {
    int64_t side = given_side(sine);
    return angle_of(side, other_side(side));
}

fix16_t rtk_acos(fix16_t cosine) {
    int64_t side = given_side(cosine);
    return angle_of(other_side(side), side);
}
