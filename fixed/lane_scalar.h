/* One lane, in plain C: the definition that the other back ends must match. See lane.h. */
#ifndef RETICK_FIXED_LANE_SCALAR_H
#define RETICK_FIXED_LANE_SCALAR_H

#include <string.h>

#include "fixed/arith.h"

enum {
    LANES = 1,
    ROW_WORDS = 8,
    PACKED_WORDS = 1,
};

typedef int32_t lane;
typedef uint64_t wide;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return value;
}

static ALWAYS_INLINE lane lane_load(const void *words) {
    lane a = 0;
    memcpy(&a, words, sizeof a);
    return a;
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    memcpy(words, &a, sizeof a);
}

static ALWAYS_INLINE lane lane_load_packed(const void *words) {
    return lane_load(words);
}

static ALWAYS_INLINE void lane_store_packed(void *words, lane a) {
    lane_store(words, a);
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return wrapping_add32(a, b);
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return wrapping_sub32(a, b);
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return min32(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return max32(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return a & b;
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return a | b;
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return (lane)((uint32_t)a << bits);
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return a >> bits;
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return a > b ? -1 : 0;
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    return mask != 0 ? a : b;
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return mask != 0;
}

static ALWAYS_INLINE void lane_gather(const void *const rows[LANES], lane columns[ROW_WORDS]) {
    memcpy(columns, rows[0], ROW_WORDS * sizeof(lane));
}

static ALWAYS_INLINE void lane_scatter(void *const rows[LANES], const lane columns[ROW_WORDS]) {
    memcpy(rows[0], columns, ROW_WORDS * sizeof(lane));
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return (wide)((int64_t)a * b);
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return a + b;
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return a - b;
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    return (lane)(uint32_t)((a + (UINT64_C(1) << (bits - 1))) >> bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return (lane)(uint32_t)(a >> 32);
}

#endif
