/* Four lanes of SSE4.1. See lane.h. */
#ifndef RETICK_FIXED_LANE_SSE41_H
#define RETICK_FIXED_LANE_SSE41_H

#include <smmintrin.h>

#include "fixed/arith.h"

enum {
    ODD_LANES = 0xCC,   /* a blend mask */
    ODD_TO_EVEN = 0xF5, /* a shuffle */
};

typedef __m128i lane;

/* The multiplier reads only the even lanes, so a product takes two registers. */
typedef struct wide {
    __m128i even, odd;
} wide;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return _mm_set1_epi32(value);
}

static ALWAYS_INLINE lane lane_load(const void *words) {
    return _mm_loadu_si128(words);
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    _mm_storeu_si128(words, a);
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return _mm_add_epi32(a, b);
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return _mm_sub_epi32(a, b);
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return _mm_min_epi32(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return _mm_max_epi32(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return _mm_and_si128(a, b);
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return _mm_or_si128(a, b);
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return _mm_slli_epi32(a, bits);
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return _mm_srai_epi32(a, bits);
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return _mm_cmpgt_epi32(a, b);
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    return _mm_blendv_epi8(b, a, mask);
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return _mm_movemask_epi8(mask) != 0;
}

static ALWAYS_INLINE void transpose(lane a, lane b, lane c, lane d, lane result[4]) {
    lane ab_low = _mm_unpacklo_epi32(a, b);
    lane ab_high = _mm_unpackhi_epi32(a, b);
    lane cd_low = _mm_unpacklo_epi32(c, d);
    lane cd_high = _mm_unpackhi_epi32(c, d);
    result[0] = _mm_unpacklo_epi64(ab_low, cd_low);
    result[1] = _mm_unpackhi_epi64(ab_low, cd_low);
    result[2] = _mm_unpacklo_epi64(ab_high, cd_high);
    result[3] = _mm_unpackhi_epi64(ab_high, cd_high);
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return (wide){_mm_mul_epi32(a, b), _mm_mul_epi32(_mm_shuffle_epi32(a, ODD_TO_EVEN),
                                                     _mm_shuffle_epi32(b, ODD_TO_EVEN))};
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return (wide){_mm_add_epi64(a.even, b.even), _mm_add_epi64(a.odd, b.odd)};
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return (wide){_mm_sub_epi64(a.even, b.even), _mm_sub_epi64(a.odd, b.odd)};
}

static ALWAYS_INLINE lane bits_from(wide a, int first) {
    return _mm_blend_epi16(_mm_srli_epi64(a.even, first), _mm_slli_epi64(a.odd, 32 - first),
                           ODD_LANES);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    __m128i half = _mm_set1_epi64x(shift_up(1, bits - 1));
    return bits_from(wide_add(a, (wide){half, half}), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return bits_from(a, 32);
}

#include "fixed/lane_four.h"

#endif
