/* The rate at which a client may send commands and messages. The host passes each on to everyone,
 * so without a limit one client could choke all the other connections. */
#ifndef RETICK_NET_THROTTLE_H
#define RETICK_NET_THROTTLE_H

#include <retick/session.h>

#include "net/wire/ticks.h"

#define SEND_COST_US (SECOND_US / RTK_MAX_SENDS_PER_SECOND)

/* Each send costs some time, and a sender may be only so far in debt. */
static inline bool take_turn(uint64_t *paid_us, uint64_t now_us, uint64_t cost_us,
                             uint64_t max_debt_us) {
    uint64_t paid = later(*paid_us, now_us) + cost_us;
    bool allowed = paid <= now_us + max_debt_us;
    *paid_us = allowed ? paid : *paid_us;
    return allowed;
}

static inline bool client_may_send(uint64_t *paid_us, uint64_t now_us) {
    return take_turn(paid_us, now_us, SEND_COST_US, 2 * SECOND_US);
}

/* More lenient, since delays bunch messages up and clocks drift: only a client that breaks the rule
 * has anything dropped. */
static inline bool host_may_accept(uint64_t *paid_us, uint64_t now_us) {
    return take_turn(paid_us, now_us, SEND_COST_US - SEND_COST_US / 8, 20 * SECOND_US);
}

#endif
