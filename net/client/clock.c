#include "net/client/clock.h"

#define MAX_AUTO_DELAY (4 * TICK)

/* A playing host takes its inputs this much earlier, as if they too had to travel. */
static ticks handicap_of(const client_clock *clock) {
    bool matching = clock->input_delay == RTK_DELAY_MATCHING && clock->farthest_trip != NULL;
    return matching ? clamp_ticks(*clock->farthest_trip, 0, RTK_MAX_INPUT_DELAY * TICK) : 0;
}

static ticks wanted_delay(const client_clock *clock, const peer_link *link, ticks lead) {
    ticks round_trip = ticks_from_us(link->round_trip_us, clock->sync.hz);
    if (!clock->predicts) {
        /* Far enough behind the host that each frame is confirmed before it is due. */
        return lead + round_trip + rtk_clock_sync_margin(&clock->sync, rtk_link_loss(link));
    }
    if (clock->input_delay == RTK_DELAY_AUTO) {
        return clamp_ticks(round_trip / 2, 0, MAX_AUTO_DELAY);
    }
    return clock->input_delay >= 0 ? clock->input_delay * TICK : handicap_of(clock);
}

void rtk_clock_advance(client_clock *clock, const peer_link *link, uint64_t now_us) {
    ticks local = ticks_from_us(now_us, clock->sync.hz);
    ticks elapsed = local - clock->sync.local;
    bool was_running = clock->sync.running;
    ticks lead = rtk_clock_sync_margin(&clock->sync, clock->loss_to_host) + handicap_of(clock);
    rtk_clock_sync_advance(&clock->sync, local, lead);

    ticks wanted = wanted_delay(clock, link, lead);
    bool near = rtk_clock_sync_is_near(&clock->sync, clock->delay, wanted);
    clock->delay = was_running && near && !clock->jump
                       ? rtk_clock_sync_slew(clock->delay, wanted, elapsed)
                       : wanted;
    clock->jump = false;
    clock->was_due = clock->due;
    clock->due = clock->sync.running ? frames_due(clock_world_time(clock)) : 0;
}
