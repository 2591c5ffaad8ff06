/* Eight lanes of AVX2. See lane.h. */
#ifndef RETICK_FIXED_LANE_AVX2_EIGHT_H
#define RETICK_FIXED_LANE_AVX2_EIGHT_H

#include "fixed/lane_avx2.h"

enum {
    LANES = 8,
    ODD_LANES = 0xAA, /* a blend mask */
};

/* The multiplier reads only the even lanes, so a product takes two registers. */
typedef struct wide {
    __m256i even, odd;
} wide;

static ALWAYS_INLINE lane lane_load(const void *words) {
    return _mm256_loadu_si256(words);
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    _mm256_storeu_si256(words, a);
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return _mm256_movemask_epi8(mask) != 0;
}

/* Transposes four by four, in each half of the registers. */
static ALWAYS_INLINE void transpose(lane a, lane b, lane c, lane d, lane result[4]) {
    lane ab_low = _mm256_unpacklo_epi32(a, b);
    lane ab_high = _mm256_unpackhi_epi32(a, b);
    lane cd_low = _mm256_unpacklo_epi32(c, d);
    lane cd_high = _mm256_unpackhi_epi32(c, d);
    result[0] = _mm256_unpacklo_epi64(ab_low, cd_low);
    result[1] = _mm256_unpackhi_epi64(ab_low, cd_low);
    result[2] = _mm256_unpacklo_epi64(ab_high, cd_high);
    result[3] = _mm256_unpackhi_epi64(ab_high, cd_high);
}

static ALWAYS_INLINE lane load_halves(const void *const rows[LANES], int row, int half) {
    return _mm256_loadu2_m128i((const __m128i *)rows[row + 4] + half,
                               (const __m128i *)rows[row] + half);
}

static ALWAYS_INLINE void gather_half(const void *const rows[LANES], int half, lane columns[4]) {
    transpose(load_halves(rows, 0, half), load_halves(rows, 1, half), load_halves(rows, 2, half),
              load_halves(rows, 3, half), columns);
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    gather_half(rows, 0, columns);
    gather_half(rows, 1, columns + 4);
}

static ALWAYS_INLINE void store_halves(void *const rows[LANES], int row, int half, lane both) {
    _mm256_storeu2_m128i((__m128i *)rows[row + 4] + half, (__m128i *)rows[row] + half, both);
}

static ALWAYS_INLINE void scatter_half(void *const rows[LANES], int half, const lane columns[4]) {
    lane pairs[4];
    transpose(columns[0], columns[1], columns[2], columns[3], pairs);
    store_halves(rows, 0, half, pairs[0]);
    store_halves(rows, 1, half, pairs[1]);
    store_halves(rows, 2, half, pairs[2]);
    store_halves(rows, 3, half, pairs[3]);
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    scatter_half(rows, 0, columns);
    scatter_half(rows, 1, columns + 4);
}

/* It only moves bits. From memory, this shuffle is done by the load. */
static ALWAYS_INLINE lane odd_to_even(lane a) {
    return _mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(a)));
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return (wide){_mm256_mul_epi32(a, b), _mm256_mul_epi32(odd_to_even(a), odd_to_even(b))};
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return (wide){_mm256_add_epi64(a.even, b.even), _mm256_add_epi64(a.odd, b.odd)};
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return (wide){_mm256_sub_epi64(a.even, b.even), _mm256_sub_epi64(a.odd, b.odd)};
}

static ALWAYS_INLINE lane bits_from(wide a, int first) {
    return _mm256_blend_epi32(_mm256_srli_epi64(a.even, first),
                              _mm256_slli_epi64(a.odd, 32 - first), ODD_LANES);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    __m256i half = _mm256_set1_epi64x(shift_up(1, bits - 1));
    return bits_from(wide_add(a, (wide){half, half}), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return bits_from(a, 32);
}

#endif
