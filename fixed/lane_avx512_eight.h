/* Eight lanes of AVX-512, each in the low half of 64 bits, as in lane_avx2_four.h. See lane.h. */
#ifndef RETICK_FIXED_LANE_AVX512_EIGHT_H
#define RETICK_FIXED_LANE_AVX512_EIGHT_H

#include "fixed/lane_avx512.h"

enum {
    LANES = 8
};

typedef __m512i wide;

static ALWAYS_INLINE lane lane_load(const void *words) {
    return _mm512_cvtepu32_epi64(_mm256_loadu_si256(words));
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    _mm256_storeu_si256(words, _mm512_cvtepi64_epi32(a));
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return (_mm512_movepi32_mask(mask) & EVEN_WORDS) != 0;
}

/* Transposes four by four pairs of words, in each half of the registers. */
static ALWAYS_INLINE void transpose(lane a, lane b, lane c, lane d, lane result[4]) {
    transpose_blocks(_mm512_unpacklo_epi64(a, b), _mm512_unpacklo_epi64(c, d), &result[0],
                     &result[2]);
    transpose_blocks(_mm512_unpackhi_epi64(a, b), _mm512_unpackhi_epi64(c, d), &result[1],
                     &result[3]);
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    lane pairs[4];
    transpose(load_rows(rows[0], rows[4]), load_rows(rows[1], rows[5]), load_rows(rows[2], rows[6]),
              load_rows(rows[3], rows[7]), pairs);
    UNROLLED
    for (size_t i = 0; i < 4; i++) {
        columns[2 * i] = pairs[i];
        columns[2 * i + 1] = _mm512_srli_epi64(pairs[i], 32);
    }
}

static ALWAYS_INLINE lane pair_of(const lane columns[2]) {
    return _mm512_mask_shuffle_epi32(columns[0], ODD_WORDS, columns[1], _MM_PERM_CCAA);
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    lane both[4];
    transpose(pair_of(columns), pair_of(columns + 2), pair_of(columns + 4), pair_of(columns + 6),
              both);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        store_rows(rows[i], rows[i + 4], both[i]);
    }
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return _mm512_mul_epi32(a, b);
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return _mm512_add_epi64(a, b);
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return _mm512_sub_epi64(a, b);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    return _mm512_srli_epi64(wide_add(a, _mm512_set1_epi64(shift_up(1, bits - 1))), (uint8_t)bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return _mm512_srli_epi64(a, 32);
}

#endif
