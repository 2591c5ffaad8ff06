/* Calls on a transport, with its optional parts filled in. */
#ifndef RETICK_NET_TRANSPORT_H
#define RETICK_NET_TRANSPORT_H

#include <retick/transport.h>

#include "net/checks.h"

static inline bool transport_is_valid(const rtk_transport *transport) {
    return is_definition(transport) && transport->poll != NULL && transport->send != NULL &&
           transport->disconnect != NULL &&
           (transport->redialler == NULL ||
            (reserved_is_zero(transport->redialler) && transport->redialler->redial != NULL));
}

static inline bool transport_can_stand_by(const rtk_transport *transport) {
    return transport->redialler != NULL && transport->redialler->stand_by != NULL;
}

/* The next three need a redialler. */

static inline rtk_status transport_endorse(const rtk_transport *transport,
                                           rtk_connection connection, rtk_host_contact *contact) {
    const rtk_redialler *redialler = transport->redialler;
    return redialler->endorse != NULL ? redialler->endorse(redialler->self, connection, contact)
                                      : RTK_OK;
}

static inline void transport_take_over(const rtk_transport *transport,
                                       const rtk_host_contact *contact) {
    if (transport->redialler->take_over != NULL) {
        transport->redialler->take_over(transport->redialler->self, contact);
    }
}

static inline void transport_step_down(const rtk_transport *transport) {
    if (transport->redialler->step_down != NULL) {
        transport->redialler->step_down(transport->redialler->self);
    }
}

static inline bool transport_poll(const rtk_transport *transport, uint64_t now_us,
                                  rtk_transport_event *event) {
    *event = (rtk_transport_event){0};
    return transport->poll(transport->self, now_us, event);
}

static inline void transport_flush(const rtk_transport *transport) {
    if (transport->flush != NULL) {
        transport->flush(transport->self);
    }
}

static inline rtk_status check_message(rtk_channel channel, const void *data, size_t size) {
    if (data == NULL || size == 0 || (uint32_t)channel > RTK_CHANNEL_RELIABLE) {
        return RTK_BAD_ARGUMENT;
    }
    return size <= RTK_TRANSPORT_MESSAGE_LIMIT ? RTK_OK : RTK_MESSAGE_TOO_LARGE;
}

#endif
