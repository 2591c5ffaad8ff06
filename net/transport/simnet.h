/* The inside of the simulated network. Every transport on it is an endpoint with an inbox: one in
 * memory (simnet_memory.c), or one around a real transport (simnet_wrapper.c). */
#ifndef RETICK_NET_TRANSPORT_SIMNET_H
#define RETICK_NET_TRANSPORT_SIMNET_H

#include <retick/simnet.h>

#include "net/transport/delay_line.h"
#include "net/transport/path.h"

typedef struct endpoint {
    rtk_simnet *network;
    struct endpoint *next;
    uint32_t number;
    rtk_redialler redialler;
    delay_line inbox;
    delayed_event delivered;
    rtk_conditions conditions;
    bool has_conditions;

    /* In memory */
    bool accepting;
    rtk_simnet_fault fault;
    uint32_t predecessor; /* the number of the listener whose place it has taken */

    /* Of a wrapper */
    rtk_transport inner;
    path outward, inward;
    delay_line outbox;
    rtk_transport_event held; /* which it has no room to delay yet */
    bool holding;
} endpoint;

struct rtk_simnet {
    rtk_simnet_def def;
    uint64_t now_us;
    endpoint *endpoints;
    struct simulated_link *links;
    endpoint *listener;
    uint32_t created; /* endpoints and redialled links */
};

/* Null if memory runs out. */
endpoint *rtk_endpoint_add(rtk_simnet *network);

/* These two fit an rtk_transport. */
bool rtk_endpoint_poll(void *self, uint64_t now_us, rtk_transport_event *event);
void rtk_endpoint_destroy(void *self);

/* Each kind's part of that. */
void rtk_endpoint_close_links(endpoint *end);
void rtk_endpoint_unwrap(endpoint *end);

/* Each path has a stream of its own, so no link's traffic moves another's losses. */
static inline path path_numbered(const rtk_simnet *network, uint32_t number, uint32_t direction) {
    return (path){.random = rtk_random_stream(network->def.seed, 2 * (uint64_t)number + direction)};
}

static inline const rtk_conditions *conditions_of(const endpoint *end) {
    return end->has_conditions ? &end->conditions : &end->network->def.conditions;
}

/* Puts an event on a path, towards `line`. */
rtk_status rtk_simnet_travel(const rtk_simnet *network, const rtk_conditions *conditions, path *way,
                             delay_line *line, const rtk_transport_event *event);

static inline bool keeps_order(const rtk_transport_event *event) {
    return event->kind != RTK_TRANSPORT_RECEIVED || event->channel == RTK_CHANNEL_RELIABLE;
}

static inline rtk_transport_event message_event(rtk_connection connection, rtk_channel channel,
                                                const void *data, size_t size) {
    return (rtk_transport_event){.kind = RTK_TRANSPORT_RECEIVED,
                                 .connection = connection,
                                 .channel = channel,
                                 .data = data,
                                 .size = size};
}

#endif
