#include "tests/net/fuzz/ear.h"

#include <string.h>

#include <retick/secure.h>

#include "engine/snapshot/digest.h"
#include "net/transport/transport.h"
#include "tests/support/fuzz.h"

enum {
    CHECK_SIZE = 2
};

static ear_verb verb_of(const rtk_transport_event *event) {
    if (event->kind == RTK_TRANSPORT_RECEIVED) {
        return event->channel == RTK_CHANNEL_RELIABLE ? HEAR_MESSAGE : HEAR_PACKET;
    }
    return event->kind == RTK_TRANSPORT_CONNECTED ? HEAR_CONNECTION : HEAR_DISCONNECTION;
}

static bool poll_network(ear *self, uint64_t now_us, rtk_transport_event *event) {
    bool heard = transport_poll(&self->network, now_us, event);
    if (heard && self->notes != NULL) {
        script_write(self->notes,
                     (record){verb_of(event), event->connection - 1, event->data, event->size});
    }
    return heard;
}

static void hear_bytes(ear *self, const record *next, rtk_transport_event *event) {
    free(self->message);
    self->message = exact_copy(next->data, next->size);
    if (next->verb == HEAR_PACKET && next->size > CHECK_SIZE) {
        uint64_t check = rtk_checksum(next->data + CHECK_SIZE, next->size - CHECK_SIZE);
        self->message[0] = (uint8_t)check;
        self->message[1] = (uint8_t)(check >> 8);
    }
    event->kind = RTK_TRANSPORT_RECEIVED;
    event->channel = next->verb == HEAR_MESSAGE ? RTK_CHANNEL_RELIABLE : RTK_CHANNEL_UNRELIABLE;
    event->data = self->message;
    event->size = next->size;
}

static bool poll_script(ear *self, rtk_transport_event *event) {
    script after = self->rest;
    record next;
    if (!script_take(&after, &next) || next.verb >= HEAR_UPDATE) {
        return false;
    }
    self->rest = after;
    event->connection = next.number + 1;
    if (next.verb == HEAR_CONNECTION) {
        event->kind = RTK_TRANSPORT_CONNECTED;
    } else if (next.verb == HEAR_DISCONNECTION) {
        event->kind = RTK_TRANSPORT_DISCONNECTED;
    } else {
        hear_bytes(self, &next, event);
    }
    return true;
}

static bool poll_ear(void *user, uint64_t now_us, rtk_transport_event *event) {
    ear *self = user;
    return self->network.poll != NULL ? poll_network(self, now_us, event)
                                      : poll_script(self, event);
}

/* Whatever it has been told, it sends only what an encrypted transport can carry. */
static rtk_status send_ear(void *user, rtk_connection connection, rtk_channel channel,
                           const void *data, size_t size) {
    const rtk_transport *network = &((ear *)user)->network;
    require(connection != 0 && size > 0);
    require(check_message(channel, data, size + RTK_SECURE_OVERHEAD) == RTK_OK);
    return network->send != NULL ? network->send(network->self, connection, channel, data, size)
                                 : RTK_OK;
}

static void disconnect_ear(void *user, rtk_connection connection) {
    const rtk_transport *network = &((ear *)user)->network;
    if (network->disconnect != NULL) {
        network->disconnect(network->self, connection);
    }
}

/* Tickets that an input can know, and that are the same each time it runs. */
static void random_ear(void *user, void *bytes, size_t size) {
    memset(bytes, ++((ear *)user)->tickets, size);
}

rtk_transport ear_transport(ear *self) {
    return (rtk_transport){.self = self,
                           .poll = poll_ear,
                           .send = send_ear,
                           .disconnect = disconnect_ear,
                           .random = random_ear};
}

bool ear_next_update(ear *self, uint32_t *number) {
    record next;
    while (script_take(&self->rest, &next)) {
        if (next.verb >= HEAR_UPDATE) {
            *number = next.number;
            return true;
        }
    }
    return false;
}

void ear_close(ear *self) {
    free(self->message);
    *self = (ear){0};
}
