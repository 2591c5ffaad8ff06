/* The server's clock and its limits on rates.
 *
 * Time is counted in ticks that the server has run. So if the server itself is held up, no peer
 * misses a deadline for it. */
#ifndef RETICK_TOOLS_RENDEZVOUS_ALLOWANCE_H
#define RETICK_TOOLS_RENDEZVOUS_ALLOWANCE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TICKS_PER_SECOND = 4,
    BURST_SECONDS = 20 /* this many seconds' worth of a rate may go at once */
};

/* A leaky bucket. It starts empty, at zero. */
typedef struct allowance {
    uint64_t spent; /* in units of 1 / TICKS_PER_SECOND */
} allowance;

static inline bool allowance_spend(allowance *bucket, uint64_t amount, uint64_t per_second) {
    uint64_t spent = bucket->spent + amount * TICKS_PER_SECOND;
    if (spent > per_second * BURST_SECONDS * TICKS_PER_SECOND) {
        return false;
    }
    bucket->spent = spent;
    return true;
}

static inline void allowance_tick(allowance *bucket, uint64_t per_second) {
    bucket->spent -= bucket->spent < per_second ? bucket->spent : per_second;
}

#endif
