/* What the two AVX-512 back ends share. */
#ifndef RETICK_FIXED_LANE_AVX512_H
#define RETICK_FIXED_LANE_AVX512_H

#include <immintrin.h>

#include "fixed/arith.h"

enum {
    ROW_WORDS = 8,
    PACKED_WORDS = 8,
    EVEN_WORDS = 0x5555, /* masks */
    ODD_WORDS = 0xAAAA,
};

typedef __m512i lane;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return _mm512_set1_epi32(value);
}

static ALWAYS_INLINE lane lane_load_packed(const void *words) {
    return _mm512_zextsi256_si512(_mm256_loadu_si256(words));
}

static ALWAYS_INLINE void lane_store_packed(void *words, lane a) {
    _mm256_storeu_si256(words, _mm512_castsi512_si256(a));
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return _mm512_add_epi32(a, b);
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return _mm512_sub_epi32(a, b);
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return _mm512_min_epi32(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return _mm512_max_epi32(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return _mm512_and_si512(a, b);
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return _mm512_or_si512(a, b);
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return _mm512_slli_epi32(a, (uint8_t)bits);
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return _mm512_srai_epi32(a, (uint8_t)bits);
}

#define LANE_COUNTS_ZEROS

static ALWAYS_INLINE lane lane_leading_zeros(lane a) {
    return _mm512_lzcnt_epi32(a);
}

static ALWAYS_INLINE lane lane_shift_each(lane a, lane counts) {
    return _mm512_sllv_epi32(a, counts);
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b));
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    enum {
        FIRST_CHOOSES = 0xCA /* a truth table */
    };
    return _mm512_ternarylogic_epi32(mask, a, b, FIRST_CHOOSES);
}

static ALWAYS_INLINE lane load_rows(const void *low, const void *high) {
    return _mm512_inserti64x4(lane_load_packed(low), _mm256_loadu_si256(high), 1);
}

static ALWAYS_INLINE void store_rows(void *low, void *high, lane both) {
    lane_store_packed(low, both);
    _mm256_storeu_si256(high, _mm512_extracti64x4_epi64(both, 1));
}

/* Transposes two by two blocks of four words, in each half of the registers. */
static ALWAYS_INLINE void transpose_blocks(lane a, lane b, lane *first, lane *second) {
    *first = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b);
    *second = _mm512_permutex2var_epi64(a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b);
}

#endif
