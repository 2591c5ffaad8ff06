/* Four lanes of AVX2, each in the low half of 64 bits; the high half is never read. A product is
 * then one instruction where eight lanes need four, so a batch takes little over half the time.
 * That pays in a small world, where few batches are full. See lane.h. */
#ifndef RETICK_FIXED_LANE_AVX2_FOUR_H
#define RETICK_FIXED_LANE_AVX2_FOUR_H

#include "fixed/lane_avx2.h"

enum {
    LANES = 4
};

typedef __m256i wide;

static ALWAYS_INLINE lane lane_load(const void *words) {
    return _mm256_cvtepu32_epi64(_mm_loadu_si128(words));
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    lane packed = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
    _mm_storeu_si128(words, _mm256_castsi256_si128(packed));
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    const int low_bytes = 0x0F0F0F0F;
    return (_mm256_movemask_epi8(mask) & low_bytes) != 0;
}

static ALWAYS_INLINE lane load_halves(const void *const rows[LANES], int row, int half) {
    return _mm256_loadu2_m128i((const __m128i *)rows[row + 2] + half,
                               (const __m128i *)rows[row] + half);
}

static ALWAYS_INLINE void gather_half(const void *const rows[LANES], int half, lane columns[4]) {
    lane even = load_halves(rows, 0, half);
    lane odd = load_halves(rows, 1, half);
    columns[0] = _mm256_unpacklo_epi64(even, odd);
    columns[1] = _mm256_srli_epi64(columns[0], 32);
    columns[2] = _mm256_unpackhi_epi64(even, odd);
    columns[3] = _mm256_srli_epi64(columns[2], 32);
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    gather_half(rows, 0, columns);
    gather_half(rows, 1, columns + 4);
}

static ALWAYS_INLINE void store_halves(void *const rows[LANES], int row, int half, lane both) {
    _mm256_storeu2_m128i((__m128i *)rows[row + 2] + half, (__m128i *)rows[row] + half, both);
}

static ALWAYS_INLINE void scatter_half(void *const rows[LANES], int half, const lane columns[4]) {
    store_halves(rows, 0, half,
                 _mm256_unpacklo_epi64(_mm256_unpacklo_epi32(columns[0], columns[1]),
                                       _mm256_unpacklo_epi32(columns[2], columns[3])));
    store_halves(rows, 1, half,
                 _mm256_unpacklo_epi64(_mm256_unpackhi_epi32(columns[0], columns[1]),
                                       _mm256_unpackhi_epi32(columns[2], columns[3])));
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    scatter_half(rows, 0, columns);
    scatter_half(rows, 1, columns + 4);
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return _mm256_mul_epi32(a, b);
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return _mm256_add_epi64(a, b);
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return _mm256_sub_epi64(a, b);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    return _mm256_srli_epi64(wide_add(a, _mm256_set1_epi64x(shift_up(1, bits - 1))), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return _mm256_srli_epi64(a, 32);
}

#endif
