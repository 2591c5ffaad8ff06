/* Four lanes of WebAssembly SIMD. See lane.h. */
#ifndef RETICK_FIXED_LANE_WASM_H
#define RETICK_FIXED_LANE_WASM_H

#include <wasm_simd128.h>

#include "fixed/arith.h"

typedef v128_t lane;

typedef struct wide {
    v128_t low, high;
} wide;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return wasm_i32x4_splat(value);
}

static ALWAYS_INLINE lane lane_load(const void *words) {
    return wasm_v128_load(words);
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    wasm_v128_store(words, a);
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return wasm_i32x4_add(a, b);
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return wasm_i32x4_sub(a, b);
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return wasm_i32x4_min(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return wasm_i32x4_max(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return wasm_v128_and(a, b);
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return wasm_v128_or(a, b);
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return wasm_i32x4_shl(a, (uint32_t)bits);
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return wasm_i32x4_shr(a, (uint32_t)bits);
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return wasm_i32x4_gt(a, b);
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    return wasm_v128_bitselect(a, b, mask);
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return wasm_v128_any_true(mask);
}

static ALWAYS_INLINE void transpose(lane a, lane b, lane c, lane d, lane result[4]) {
    lane ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    lane ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    lane cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    lane cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    result[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    result[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    result[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    result[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

/* Gives a, by a shuffle that clang does not see through and that engines drop. */
static ALWAYS_INLINE lane factor_for(lane a, lane b) {
    return wasm_i32x4_shuffle(a, b, 0, 1, 2, 3);
}

/* Left to itself, clang widens a factor once for all its products. A quarter of them then become
 * i64x2.mul, for which neither AVX2 nor NEON has an instruction. */
static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    lane x = factor_for(a, b);
    lane y = factor_for(b, a);
    return (wide){wasm_i64x2_extmul_low_i32x4(x, y), wasm_i64x2_extmul_high_i32x4(x, y)};
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return (wide){wasm_i64x2_add(a.low, b.low), wasm_i64x2_add(a.high, b.high)};
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return (wide){wasm_i64x2_sub(a.low, b.low), wasm_i64x2_sub(a.high, b.high)};
}

static ALWAYS_INLINE lane bits_from(wide a, int first) {
    return wasm_i32x4_shuffle(wasm_u64x2_shr(a.low, (uint32_t)first),
                              wasm_u64x2_shr(a.high, (uint32_t)first), 0, 2, 4, 6);
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    v128_t half = wasm_i64x2_splat(INT64_C(1) << (bits - 1));
    return bits_from(wide_add(a, (wide){half, half}), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return bits_from(a, 32);
}

#include "fixed/lane_four.h"

#endif
