/* Every transport on the network is an endpoint with an inbox. A dialled or wrapped endpoint also
 * holds its link: the conditions, and a path for each direction. */
#include <retick/simnet.h>

#include "net/transport/delay_line.h"
#include "net/transport/path.h"
#include "net/transport/transport.h"

typedef struct endpoint {
    rtk_simnet *network;
    struct endpoint *next;
    delay_line inbox;
    delayed_event delivered;

    rtk_conditions conditions;
    bool has_conditions;
    path outward, inward;

    rtk_connection connection; /* of a dialled endpoint, while it is open */
    rtk_transport inner;       /* of a wrapper */
    delay_line outbox;         /* of a wrapper */
    rtk_transport_event held;  /* by a wrapper that has no room to delay it yet */
    bool holding;
} endpoint;

struct rtk_simnet {
    rtk_simnet_def def;
    uint64_t now_us;
    endpoint *endpoints;
    endpoint *listener;
    uint32_t created;
};

static const rtk_conditions *conditions_of(const endpoint *link) {
    return link->has_conditions ? &link->conditions : &link->network->def.conditions;
}

/* Puts an event on one of the link's paths, towards `line`. */
static rtk_status travel(endpoint *link, path *way, delay_line *line,
                         const rtk_transport_event *event) {
    const rtk_simnet *network = link->network;
    const rtk_allocator *allocator = &network->def.allocator;
    if (event->kind != RTK_TRANSPORT_RECEIVED || event->channel == RTK_CHANNEL_RELIABLE) {
        uint64_t due_us = rtk_path_ordered(way, conditions_of(link), network->now_us);
        return rtk_delay_line_push(line, allocator, due_us, event);
    }
    uint64_t due_us[PATH_MAX_COPIES];
    uint32_t copies = rtk_path_unreliable(way, conditions_of(link), network->now_us, due_us);
    for (uint32_t i = 0; i < copies; i++) {
        (void)rtk_delay_line_push(line, allocator, due_us[i], event); /* no room: one more loss */
    }
    return RTK_OK;
}

static rtk_transport_event message_event(rtk_connection connection, rtk_channel channel,
                                         const void *data, size_t size) {
    return (rtk_transport_event){.kind = RTK_TRANSPORT_RECEIVED,
                                 .connection = connection,
                                 .channel = channel,
                                 .data = data,
                                 .size = size};
}

static bool poll_inbox(void *self, uint64_t now_us, rtk_transport_event *event) {
    (void)now_us;
    endpoint *end = self;
    if (!rtk_delay_line_pop(&end->inbox, end->network->now_us, &end->delivered)) {
        return false;
    }
    *event = end->delivered.event;
    return true;
}

/* Endpoints in memory */

static endpoint *find_link(endpoint *end, rtk_connection connection) {
    const rtk_simnet *network = end->network;
    for (endpoint *link = network->endpoints; link != NULL && connection != 0; link = link->next) {
        if (link->connection == connection && (link == end || end == network->listener)) {
            return link;
        }
    }
    return NULL;
}

static rtk_status cross(endpoint *from, endpoint *link, const rtk_transport_event *event) {
    if (from == link) {
        return travel(link, &link->outward, &link->network->listener->inbox, event);
    }
    return travel(link, &link->inward, &link->inbox, event);
}

static rtk_status send_across(void *self, rtk_connection connection, rtk_channel channel,
                              const void *data, size_t size) {
    rtk_status status = check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    endpoint *link = find_link(self, connection);
    if (link == NULL) {
        /* A sender cannot know of a close before it arrives, after the other side's last words. */
        const endpoint *sender = self;
        return rtk_delay_line_holds_close(&sender->inbox, connection) ? RTK_OK : RTK_NOT_CONNECTED;
    }
    rtk_transport_event event = message_event(connection, channel, data, size);
    return cross(self, link, &event);
}

static void close_link(void *self, rtk_connection connection) {
    endpoint *link = find_link(self, connection);
    if (link != NULL) {
        rtk_transport_event event = {.kind = RTK_TRANSPORT_DISCONNECTED, .connection = connection};
        (void)cross(self, link, &event); /* if this is lost, the other side times out */
        link->connection = 0;
    }
}

/* Wrappers */

static void drain_outbox(endpoint *wrapper, uint64_t until_us) {
    const rtk_transport *inner = &wrapper->inner;
    delayed_event due;
    while (rtk_delay_line_pop(&wrapper->outbox, until_us, &due)) {
        const rtk_transport_event *event = &due.event;
        bool closing = event->kind != RTK_TRANSPORT_RECEIVED;
        if (!closing) {
            rtk_status status =
                inner->send(inner->self, event->connection, event->channel, due.data, event->size);
            closing = status != RTK_OK && event->channel == RTK_CHANNEL_RELIABLE;
        }
        if (closing) {
            inner->disconnect(inner->self, event->connection);
        }
    }
    transport_flush(inner);
}

static void flush_wrapper(void *self) {
    endpoint *wrapper = self;
    drain_outbox(wrapper, wrapper->network->now_us);
}

static bool poll_wrapper(void *self, uint64_t now_us, rtk_transport_event *event) {
    endpoint *wrapper = self;
    while (!poll_inbox(wrapper, now_us, event)) {
        if (!wrapper->holding && !transport_poll(&wrapper->inner, now_us, &wrapper->held)) {
            return false;
        }
        if (wrapper->held.size > RTK_TRANSPORT_MESSAGE_LIMIT) {
            *event = wrapper->held; /* too large to delay, and for the match to refuse */
            return true;
        }
        /* To pass on what there is no room for would put the reliable channel out of order. */
        wrapper->holding =
            travel(wrapper, &wrapper->inward, &wrapper->inbox, &wrapper->held) != RTK_OK;
        if (wrapper->holding) {
            return false;
        }
    }
    return true;
}

static rtk_status send_later(void *self, rtk_connection connection, rtk_channel channel,
                             const void *data, size_t size) {
    endpoint *wrapper = self;
    rtk_status status = check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    rtk_transport_event event = message_event(connection, channel, data, size);
    return travel(wrapper, &wrapper->outward, &wrapper->outbox, &event);
}

static void disconnect_later(void *self, rtk_connection connection) {
    endpoint *wrapper = self;
    rtk_transport_event event = {.kind = RTK_TRANSPORT_DISCONNECTED, .connection = connection};
    if (travel(wrapper, &wrapper->outward, &wrapper->outbox, &event) != RTK_OK) {
        wrapper->inner.disconnect(wrapper->inner.self, connection);
    }
}

static void random_of_inner(void *self, void *bytes, size_t size) {
    const endpoint *wrapper = self;
    wrapper->inner.random(wrapper->inner.self, bytes, size);
}

/* Lifetimes */

static void destroy_endpoint(void *self) {
    endpoint *end = self;
    rtk_simnet *network = end->network;
    for (endpoint *link = network->endpoints; link != NULL; link = link->next) {
        close_link(end, link->connection);
    }
    if (end->inner.poll != NULL) {
        drain_outbox(end, UINT64_MAX);
        rtk_transport_destroy(&end->inner);
    }
    if (network->listener == end) {
        network->listener = NULL;
    }
    endpoint **place = &network->endpoints;
    while (*place != NULL && *place != end) {
        place = &(*place)->next;
    }
    *place = end->next;
    rtk_delay_line_free(&end->inbox, &network->def.allocator);
    rtk_delay_line_free(&end->outbox, &network->def.allocator);
    rtk_release(&network->def.allocator, end);
}

static endpoint *add_endpoint(rtk_simnet *network) {
    endpoint *end = rtk_allocate(&network->def.allocator, 1, sizeof *end);
    if (end == NULL) {
        return NULL;
    }
    /* Each path has a stream of its own, so no link's traffic moves another's losses. */
    uint64_t number = ++network->created;
    end->outward.random = rtk_random_stream(network->def.seed, 2 * number);
    end->inward.random = rtk_random_stream(network->def.seed, 2 * number + 1);
    end->network = network;
    end->next = network->endpoints;
    network->endpoints = end;
    return end;
}

static rtk_transport memory_transport(endpoint *end) {
    return (rtk_transport){.self = end,
                           .poll = poll_inbox,
                           .send = send_across,
                           .disconnect = close_link,
                           .destroy = destroy_endpoint};
}

rtk_status rtk_simnet_listen(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || transport == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (network->listener != NULL) {
        return RTK_ADDRESS_IN_USE;
    }
    network->listener = add_endpoint(network);
    if (network->listener == NULL) {
        return RTK_NO_MEMORY;
    }
    *transport = memory_transport(network->listener);
    return RTK_OK;
}

/* The listener hears of the connection at once, so that no message can overtake the news. */
static rtk_status connect_link(endpoint *link) {
    rtk_simnet *network = link->network;
    rtk_transport_event event = {.kind = RTK_TRANSPORT_CONNECTED, .connection = network->created};
    if (network->listener == NULL) {
        event.kind = RTK_TRANSPORT_DISCONNECTED;
        event.reason = RTK_UNREACHABLE;
        return travel(link, &link->inward, &link->inbox, &event);
    }
    rtk_status status = travel(link, &link->inward, &link->inbox, &event);
    if (status == RTK_OK) {
        status = rtk_delay_line_push(&network->listener->inbox, &network->def.allocator,
                                     network->now_us, &event);
    }
    link->connection = status == RTK_OK ? event.connection : 0;
    return status;
}

rtk_status rtk_simnet_dial(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || transport == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *link = add_endpoint(network);
    if (link == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_status status = connect_link(link);
    if (status != RTK_OK) {
        destroy_endpoint(link);
        return status;
    }
    *transport = memory_transport(link);
    return RTK_OK;
}

rtk_status rtk_simnet_wrap(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || !transport_is_valid(transport)) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *wrapper = add_endpoint(network);
    if (wrapper == NULL) {
        return RTK_NO_MEMORY;
    }
    wrapper->inner = *transport;
    *transport = (rtk_transport){.self = wrapper,
                                 .poll = poll_wrapper,
                                 .send = send_later,
                                 .disconnect = disconnect_later,
                                 .flush = flush_wrapper,
                                 .random = wrapper->inner.random != NULL ? random_of_inner : NULL,
                                 .destroy = destroy_endpoint};
    return RTK_OK;
}

rtk_simnet_def rtk_simnet_defaults(void) {
    return (rtk_simnet_def){.seed = 1};
}

rtk_status rtk_simnet_create(const rtk_simnet_def *def, rtk_simnet **network) {
    const rtk_simnet_def usual = rtk_simnet_defaults();
    def = def != NULL ? def : &usual;
    if (!is_definition(def) || network == NULL || !rtk_conditions_are_valid(&def->conditions)) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_simnet *created = rtk_allocate(&def->allocator, 1, sizeof *created);
    if (created == NULL) {
        return RTK_NO_MEMORY;
    }
    created->def = *def;
    *network = created;
    return RTK_OK;
}

void rtk_simnet_destroy(rtk_simnet *network) {
    if (network == NULL) {
        return;
    }
    while (network->endpoints != NULL) {
        destroy_endpoint(network->endpoints);
    }
    rtk_allocator allocator = network->def.allocator;
    rtk_release(&allocator, network);
}

void rtk_simnet_update(rtk_simnet *network, uint64_t now_us) {
    if (now_us > network->now_us) {
        network->now_us = now_us;
    }
}

rtk_status rtk_simnet_set_conditions(rtk_simnet *network, const rtk_conditions *conditions) {
    if (network == NULL || conditions == NULL || !rtk_conditions_are_valid(conditions)) {
        return RTK_BAD_ARGUMENT;
    }
    network->def.conditions = *conditions;
    return RTK_OK;
}

rtk_status rtk_simnet_set_link(rtk_simnet *network, const rtk_transport *transport,
                               const rtk_conditions *conditions) {
    if (network == NULL || transport == NULL || transport->destroy != destroy_endpoint ||
        transport->self == network->listener ||
        (conditions != NULL && !rtk_conditions_are_valid(conditions))) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *link = transport->self;
    link->has_conditions = conditions != NULL;
    if (conditions != NULL) {
        link->conditions = *conditions;
    }
    return RTK_OK;
}
