/* Match time, counted in ticks. */
#ifndef RETICK_NET_TICKS_H
#define RETICK_NET_TICKS_H

#include <stdbool.h>
#include <stdint.h>

#include "rollback/frames.h"

/* Q47.16 frames. Frame f is due on the host when its clock reaches f. */
typedef int64_t ticks;

#define TICK INT64_C(65536)
#define MAX_LEAD (1000 * TICK) /* that statistics show */
#define SECOND_US UINT64_C(1000000)

static inline ticks ticks_from_us(uint64_t us, uint32_t hz) {
    uint64_t per_second = (uint64_t)TICK * hz;
    return (ticks)(us / SECOND_US * per_second + us % SECOND_US * per_second / SECOND_US);
}

/* Limits in frames are given for this tick rate. A faster match needs more to cover the same time.
 */
#define BASE_HZ 60

static inline uint32_t frames_at(uint32_t hz, uint32_t base_frames) {
    return hz > BASE_HZ ? (base_frames * hz + BASE_HZ - 1) / BASE_HZ : base_frames;
}

static inline ticks ticks_at(uint32_t hz, uint32_t base_frames) {
    return frames_at(hz, base_frames) * TICK;
}

/* For spans of up to a day or so. */
static inline int64_t us_from_ticks(ticks span, uint32_t hz) {
    return span * (int64_t)SECOND_US / (TICK * hz);
}

static inline ticks ticks_from_frame(uint64_t frame) {
    return (ticks)frame * TICK;
}

/* The first frame that is not yet due at this time. */
static inline uint64_t frames_due(ticks time) {
    return time < 0 ? 0 : (uint64_t)(time / TICK) + 1;
}

static inline ticks clamp_ticks(ticks value, ticks low, ticks high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

/* True once a period, moving `next` on. A call may be a little early or late, so that updates which
 * come at that same rate never skip a beat. */
static inline bool is_beat(ticks *next, ticks now, ticks period) {
    ticks slack = period / 4;
    if (now + slack < *next) {
        return false;
    }
    *next = (*next > now - slack ? *next : now - slack) + period;
    return true;
}

#endif
