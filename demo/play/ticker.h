/* Paces a simulation that has no host to keep time for it. All zero is ready. */
#ifndef DEMO_PLAY_TICKER_H
#define DEMO_PLAY_TICKER_H

#include <retick/types.h>

struct ticker {
    uint64_t last_us;
    uint64_t owed; /* millionths of a frame */
};

/* How many frames to run now; with `hz` 0, none. A slow machine gets slow motion, not a backlog. */
uint32_t ticker_due(struct ticker *ticker, uint64_t now_us, uint32_t hz);

/* For rtk_view_update(). */
fix16_t ticker_fraction(const struct ticker *ticker);

#endif
