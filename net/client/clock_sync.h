/* Clock synchronisation: a client's clock is steered so that its inputs reach the host just in
 * time.
 *
 * The host says what its clock read when a packet arrived. Less the local time of sending, that is
 * an offset which holds the trip, and which steering does not disturb: there is no feedback loop
 * to swing. */
#ifndef RETICK_NET_CLOCK_SYNC_H
#define RETICK_NET_CLOCK_SYNC_H

#include <stdbool.h>

#include "net/wire/ticks.h"

enum {
    SYNC_SAMPLES = 48
};

/* All zero but for the tick rate is one that has heard nothing. */
typedef struct clock_sync {
    uint32_t hz;
    ticks offsets[SYNC_SAMPLES];
    uint64_t samples;
    ticks offset; /* the median */
    ticks jitter; /* how much later than that nearly all arrive */

    bool running;
    bool restarted; /* and not yet set again */
    ticks local;    /* the unsteered time of the last advance */
    ticks interval; /* between advances, smoothed */
    ticks position; /* the input for frame f is taken when this reaches f */
} clock_sync;

void rtk_clock_sync_observe(clock_sync *clock, ticks sent_local, ticks arrived_on_host);

/* For another host. It runs on from no later than `limit` until it has heard enough. */
void rtk_clock_sync_restart(clock_sync *clock, ticks limit);

/* How early to aim, given the share of packets lost in parts per million. */
ticks rtk_clock_sync_margin(const clock_sync *clock, uint32_t loss);

/* Moves on to the local time, aiming to arrive `lead` ahead of the host's clock. */
void rtk_clock_sync_advance(clock_sync *clock, ticks local, ticks lead);

/* Whether the difference is small enough to be slewed away, and not jumped. */
bool rtk_clock_sync_is_near(const clock_sync *clock, ticks value, ticks target);

/* One step of `value` towards `target`, too small to be felt over `elapsed`. */
ticks rtk_clock_sync_slew(ticks value, ticks target, ticks elapsed);

#endif
