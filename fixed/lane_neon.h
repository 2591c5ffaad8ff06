/* Four lanes of 64-bit Arm's NEON. See lane.h. */
#ifndef RETICK_FIXED_LANE_NEON_H
#define RETICK_FIXED_LANE_NEON_H

#include <arm_neon.h>

#include "fixed/arith.h"

typedef int32x4_t lane;

/* Sums are unsigned, since a compiler may take signed ones never to wrap. */
typedef struct wide {
    uint64x2_t low, high;
} wide;

static ALWAYS_INLINE lane lane_of(int32_t value) {
    return vdupq_n_s32(value);
}

static ALWAYS_INLINE lane lane_load(const void *words) {
    return vld1q_s32(words);
}

static ALWAYS_INLINE void lane_store(void *words, lane a) {
    vst1q_s32(words, a);
}

static ALWAYS_INLINE lane lane_add(lane a, lane b) {
    return vreinterpretq_s32_u32(vaddq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

static ALWAYS_INLINE lane lane_sub(lane a, lane b) {
    return vreinterpretq_s32_u32(vsubq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

static ALWAYS_INLINE lane lane_min(lane a, lane b) {
    return vminq_s32(a, b);
}

static ALWAYS_INLINE lane lane_max(lane a, lane b) {
    return vmaxq_s32(a, b);
}

static ALWAYS_INLINE lane lane_and(lane a, lane b) {
    return vandq_s32(a, b);
}

static ALWAYS_INLINE lane lane_or(lane a, lane b) {
    return vorrq_s32(a, b);
}

static ALWAYS_INLINE lane lane_shift_left(lane a, int bits) {
    return vshlq_s32(a, vdupq_n_s32(bits));
}

static ALWAYS_INLINE lane lane_shift_right(lane a, int bits) {
    return vshlq_s32(a, vdupq_n_s32(-bits));
}

static ALWAYS_INLINE lane lane_greater(lane a, lane b) {
    return vreinterpretq_s32_u32(vcgtq_s32(a, b));
}

static ALWAYS_INLINE lane lane_select(lane mask, lane a, lane b) {
    return vbslq_s32(vreinterpretq_u32_s32(mask), a, b);
}

static ALWAYS_INLINE bool lane_any(lane mask) {
    return vmaxvq_u32(vreinterpretq_u32_s32(mask)) != 0;
}

static ALWAYS_INLINE void transpose(lane a, lane b, lane c, lane d, lane result[4]) {
    lane ac_low = vzip1q_s32(a, c);
    lane ac_high = vzip2q_s32(a, c);
    lane bd_low = vzip1q_s32(b, d);
    lane bd_high = vzip2q_s32(b, d);
    result[0] = vzip1q_s32(ac_low, bd_low);
    result[1] = vzip2q_s32(ac_low, bd_low);
    result[2] = vzip1q_s32(ac_high, bd_high);
    result[3] = vzip2q_s32(ac_high, bd_high);
}

static ALWAYS_INLINE wide wide_mul(lane a, lane b) {
    return (wide){vreinterpretq_u64_s64(vmull_s32(vget_low_s32(a), vget_low_s32(b))),
                  vreinterpretq_u64_s64(vmull_high_s32(a, b))};
}

static ALWAYS_INLINE wide wide_add(wide a, wide b) {
    return (wide){vaddq_u64(a.low, b.low), vaddq_u64(a.high, b.high)};
}

static ALWAYS_INLINE wide wide_sub(wide a, wide b) {
    return (wide){vsubq_u64(a.low, b.low), vsubq_u64(a.high, b.high)};
}

static ALWAYS_INLINE lane bits_from(wide a, int first) {
    int64x2_t right = vdupq_n_s64(-first);
    return vreinterpretq_s32_u32(
        vmovn_high_u64(vmovn_u64(vshlq_u64(a.low, right)), vshlq_u64(a.high, right)));
}

static ALWAYS_INLINE lane narrow(wide a, int bits) {
    uint64x2_t half = vdupq_n_u64(UINT64_C(1) << (bits - 1));
    return bits_from(wide_add(a, (wide){half, half}), bits);
}

static ALWAYS_INLINE lane wide_high(wide a) {
    return bits_from(a, 32);
}

#include "fixed/lane_four.h"

#endif
