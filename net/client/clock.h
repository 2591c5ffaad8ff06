/* When a client takes each frame's input, and when it runs that frame: later by the input delay. */
#ifndef RETICK_NET_CLIENT_CLOCK_H
#define RETICK_NET_CLIENT_CLOCK_H

#include <retick/client.h>

#include "net/client/clock_sync.h"
#include "net/wire/link.h"

typedef struct client_clock {
    /* Settings */
    int32_t input_delay;        /* as in rtk_client_def */
    bool predicts;              /* it runs frames that are not confirmed */
    bool jump;                  /* the game changed `predicts`, so the delay changes at once */
    const ticks *farthest_trip; /* for RTK_DELAY_MATCHING; null unless the host is local */

    clock_sync sync;
    uint32_t loss_to_host; /* in parts per million */
    ticks delay;           /* from the clock of the inputs to that of the world */
    uint64_t due, was_due; /* the first frame that is not yet to run: now, and an update ago */
} client_clock;

static inline bool is_input_delay(int32_t delay) {
    return delay >= RTK_DELAY_MATCHING && delay <= RTK_MAX_INPUT_DELAY;
}

void rtk_clock_advance(client_clock *clock, const peer_link *link, uint64_t now_us);

/* The time of the world that is shown. */
static inline ticks clock_world_time(const client_clock *clock) {
    return clock->sync.position - clock->delay;
}

#endif
