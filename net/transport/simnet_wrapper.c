/* Endpoints around real transports, which delay and lose what passes in each direction. A redial
 * goes straight to the real one, and its events come back through the wrapper. */
#include "net/transport/simnet.h"
#include "net/transport/transport.h"

static rtk_status travel(const endpoint *wrapper, path *way, delay_line *line,
                         const rtk_transport_event *event) {
    return rtk_simnet_travel(wrapper->network, conditions_of(wrapper), way, line, event);
}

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
    while (!rtk_endpoint_poll(wrapper, now_us, event)) {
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

void rtk_endpoint_unwrap(endpoint *end) {
    if (end->inner.poll != NULL) {
        drain_outbox(end, UINT64_MAX);
        rtk_transport_destroy(&end->inner);
    }
}

rtk_status rtk_simnet_wrap(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || !transport_is_valid(transport)) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *wrapper = rtk_endpoint_add(network);
    if (wrapper == NULL) {
        return RTK_NO_MEMORY;
    }
    wrapper->inner = *transport;
    wrapper->outward = path_numbered(network, wrapper->number, 0);
    wrapper->inward = path_numbered(network, wrapper->number, 1);
    *transport = (rtk_transport){.self = wrapper,
                                 .poll = poll_wrapper,
                                 .send = send_later,
                                 .disconnect = disconnect_later,
                                 .flush = flush_wrapper,
                                 .random = wrapper->inner.random != NULL ? random_of_inner : NULL,
                                 .destroy = rtk_endpoint_destroy,
                                 .redialler = wrapper->inner.redialler};
    return RTK_OK;
}
