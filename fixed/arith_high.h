/* 64-bit arithmetic that keeps the high half of a product, for the few sums that need more
 * precision than 32 bits give. Everything here wraps or saturates, so no input is undefined. */
#ifndef RETICK_FIXED_ARITH_HIGH_H
#define RETICK_FIXED_ARITH_HIGH_H

#include "fixed/arith.h"

/* Q1.62: a ratio of at most 1. */
typedef int64_t long_unit;

enum {
    LONG_UNIT_BITS = 62
};

/* For a loop whose length only some callers fix. Clang unrolls those by itself, and would warn of
 * the others. */
#if defined(__clang__)
#define UNROLLED_IF_FIXED
#else
#define UNROLLED_IF_FIXED UNROLLED
#endif

/* a * b / 2^64, rounded down, from 32-bit halves. */
static inline int64_t portable_mul_high(int64_t a, int64_t b) {
    uint64_t a_low = (uint64_t)a & UINT32_MAX;
    uint64_t b_low = (uint64_t)b & UINT32_MAX;
    int64_t first = (a >> 32) * (int64_t)b_low + (int64_t)(a_low * b_low >> 32);
    int64_t second = (b >> 32) * (int64_t)a_low + (first & UINT32_MAX);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/* The same, in one instruction where there is one. */
static inline int64_t mul_high(int64_t a, int64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    return __extension__(int64_t)((__int128)a * b >> 64);
#else
    return portable_mul_high(a, b);
#endif
}

static inline int64_t wrapping_add64(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t wrapping_sub64(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

static inline int64_t long_scale(int64_t value, long_unit ratio) {
    return shift_up(mul_high(value, ratio), 64 - LONG_UNIT_BITS);
}

/* The sum of values[i] * ratios[i]. */
static ALWAYS_INLINE int64_t long_dot(const int64_t *values, const long_unit *ratios,
                                      uint32_t count) {
    int64_t sum = 0;
    UNROLLED_IF_FIXED
    for (uint32_t i = 0; i < count; i++) {
        sum = wrapping_add64(sum, mul_high(values[i], ratios[i]));
    }
    return shift_up(sum, 64 - LONG_UNIT_BITS);
}

/* Low enough that several such values can be added. */
#define MAX_RESCALED (INT64_C(1) << 60)

/* value * 2^bits for any bits, rounded, and within +-MAX_RESCALED. */
static inline int64_t rescaled(int64_t value, int bits) {
    if (bits <= 0) {
        return shift_down(clamp64(value, -MAX_RESCALED, MAX_RESCALED), min32(-bits, 62));
    }
    bits = min32(bits, 60);
    return shift_up(clamp64(value, -(MAX_RESCALED >> bits), MAX_RESCALED >> bits), bits);
}

/* The square root of a / b * 2^bits, for positive a and b. */
static inline int64_t root_of_ratio(int64_t a, int64_t b, int bits) {
    const int half_word = 31;
    int lift_a = 2 * half_word - bit_length((uint64_t)a);
    int lift_b = half_word - bit_length((uint64_t)b);
    int64_t ratio = shift_up(a, max32(lift_a, 0)) / max64(rescaled(b, lift_b), 1);
    int exponent = bits - lift_a + lift_b - (half_word - 2);
    int odd = exponent % 2 != 0;
    return rescaled(rtk_sqrt64((uint64_t)ratio << (half_word - 2 + odd)), (exponent - odd) / 2);
}

#endif
