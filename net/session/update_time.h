/* The game's clock, as a host or a client sees it from one update to the next. */
#ifndef RETICK_NET_UPDATE_TIME_H
#define RETICK_NET_UPDATE_TIME_H

#include "net/wire/ticks.h"

enum {
    PAUSE_US = 250000 /* a longer gap between updates means that this side stood still */
};

/* All zero is before the first update. */
typedef struct update_time {
    bool started;
    uint64_t now_us;    /* never goes back */
    uint64_t active_us; /* of the time since the last update, the part that counts */
    uint64_t paused_us; /* and the rest */
} update_time;

static inline void take_update_time(update_time *time, uint64_t now_us) {
    now_us = later(now_us, time->now_us);
    uint64_t elapsed_us = time->started ? now_us - time->now_us : 0;
    uint64_t active_us = earlier(elapsed_us, PAUSE_US);
    *time = (update_time){true, now_us, active_us, elapsed_us - active_us};
}

#endif
