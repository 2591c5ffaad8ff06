/* What the two AVX2 back ends share. */
#ifndef RETICK_FIXED_LANE_AVX2_H
#define RETICK_FIXED_LANE_AVX2_H

#include <immintrin.h>

#include "fixed/arith.h"

enum {
    ROW_WORDS = 8,
    PACKED_WORDS = 8,
};

typedef __m256i lane;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return _mm256_set1_epi32(value);
}

static ALWAYS_INLINE lane lane_load_packed(const void *words) {
    return _mm256_loadu_si256(words);
}

static ALWAYS_INLINE void lane_store_packed(void *words, lane a) {
    _mm256_storeu_si256(words, a);
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return _mm256_add_epi32(a, b);
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return _mm256_sub_epi32(a, b);
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return _mm256_min_epi32(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return _mm256_max_epi32(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return _mm256_and_si256(a, b);
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return _mm256_or_si256(a, b);
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return _mm256_slli_epi32(a, bits);
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return _mm256_srai_epi32(a, bits);
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return _mm256_cmpgt_epi32(a, b);
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    return _mm256_blendv_epi8(b, a, mask);
}

#endif
