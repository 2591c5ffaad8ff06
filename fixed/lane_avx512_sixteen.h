/* Sixteen lanes of AVX-512. See lane.h. */
#ifndef RETICK_FIXED_LANE_AVX512_SIXTEEN_H
#define RETICK_FIXED_LANE_AVX512_SIXTEEN_H

#include "fixed/lane_avx512.h"

enum {
    LANES = 16
};

/* The multiplier reads only the even lanes, so a product takes two registers. */
typedef struct wide {
    __m512i even, odd;
} wide;

static ALWAYS_INLINE lane lane_load(const void *words) {
    return _mm512_loadu_si512(words);
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    _mm512_storeu_si512(words, a);
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return _mm512_movepi32_mask(mask) != 0;
}

/* Transposes four by four, in each quarter of the registers. */
static ALWAYS_INLINE void transpose_words(const lane from[4], lane result[4]) {
    lane ab_low = _mm512_unpacklo_epi32(from[0], from[1]);
    lane ab_high = _mm512_unpackhi_epi32(from[0], from[1]);
    lane cd_low = _mm512_unpacklo_epi32(from[2], from[3]);
    lane cd_high = _mm512_unpackhi_epi32(from[2], from[3]);
    result[0] = _mm512_unpacklo_epi64(ab_low, cd_low);
    result[1] = _mm512_unpackhi_epi64(ab_low, cd_low);
    result[2] = _mm512_unpacklo_epi64(ab_high, cd_high);
    result[3] = _mm512_unpackhi_epi64(ab_high, cd_high);
}

/* Eight by eight, in each half. */
static ALWAYS_INLINE void transpose(const lane from[ROW_WORDS], lane result[ROW_WORDS]) {
    lane blocks[ROW_WORDS];
    transpose_words(from, blocks);
    transpose_words(from + 4, blocks + 4);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        transpose_blocks(blocks[i], blocks[i + 4], &result[i], &result[i + 4]);
    }
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    lane both[ROW_WORDS];
    UNROLLED
    for (int i = 0; i < ROW_WORDS; i++) {
        both[i] = load_rows(rows[i], rows[i + ROW_WORDS]);
    }
    transpose(both, columns);
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    lane both[ROW_WORDS];
    transpose(columns, both);
    UNROLLED
    for (int i = 0; i < ROW_WORDS; i++) {
        store_rows(rows[i], rows[i + ROW_WORDS], both[i]);
    }
}

/* It only moves bits. From memory, this shuffle is done by the load. */
static ALWAYS_INLINE lane odd_to_even(lane a) {
    return _mm512_castps_si512(_mm512_movehdup_ps(_mm512_castsi512_ps(a)));
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return (wide){_mm512_mul_epi32(a, b), _mm512_mul_epi32(odd_to_even(a), odd_to_even(b))};
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return (wide){_mm512_add_epi64(a.even, b.even), _mm512_add_epi64(a.odd, b.odd)};
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return (wide){_mm512_sub_epi64(a.even, b.even), _mm512_sub_epi64(a.odd, b.odd)};
}

/* A multishift fetches each byte from the bit that it is told. */
static ALWAYS_INLINE lane bits_from(wide a, int first) {
    const uint64_t odd_bytes = UINT64_C(0xF0F0F0F0F0F0F0F0);
    lane places = lane_of(0x18100800 + first * 0x01010101);
    return _mm512_mask_multishift_epi64_epi8(_mm512_srli_epi64(a.even, (uint8_t)first), odd_bytes,
                                             places, a.odd);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    __m512i half = _mm512_set1_epi64(shift_up(1, bits - 1));
    return bits_from(wide_add(a, (wide){half, half}), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return bits_from(a, 32);
}

#endif
