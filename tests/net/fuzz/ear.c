#include "tests/net/fuzz/ear.h"

#include <string.h>

#include <retick/secure.h>

#include "engine/snapshot/digest.h"
#include "net/transport/transport.h"
#include "tests/support/fuzz.h"

enum {
    CHECK_SIZE = 2,
    FIRST_NAME = 2, /* as on the simulated network */
};

static ear_verb verb_of(const rtk_transport_event *event) {
    if (event->kind == RTK_TRANSPORT_RECEIVED) {
        return event->channel == RTK_CHANNEL_RELIABLE ? HEAR_MESSAGE : HEAR_PACKET;
    }
    return event->kind == RTK_TRANSPORT_CONNECTED ? HEAR_CONNECTION : HEAR_DISCONNECTION;
}

static rtk_connection name_of(ear *self, rtk_connection real) {
    rtk_connection name = FIRST_NAME;
    while (name <= self->last_name && self->real_names[name] != real) {
        name++;
    }
    require(name <= SCRIPT_NUMBERS);
    self->real_names[name] = real;
    self->last_name = name > self->last_name ? name : self->last_name;
    return name;
}

static bool poll_network(ear *self, uint64_t now_us, rtk_transport_event *event) {
    bool heard = transport_poll(&self->network, now_us, event);
    event->connection = heard ? name_of(self, event->connection) : 0;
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
    self->last_name = event->connection > self->last_name ? event->connection : self->last_name;
    if (next.verb == HEAR_CONNECTION) {
        event->kind = RTK_TRANSPORT_CONNECTED;
    } else if (next.verb == HEAR_DISCONNECTION) {
        event->kind = RTK_TRANSPORT_DISCONNECTED;
        event->reason = next.size > 0 ? RTK_HOST_LOST : RTK_OK;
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
    const ear *self = user;
    const rtk_transport *network = &self->network;
    require(connection != 0 && size > 0);
    require(check_message(channel, data, size + RTK_SECURE_OVERHEAD) == RTK_OK);
    return network->send != NULL
               ? network->send(network->self, self->real_names[connection], channel, data, size)
               : RTK_OK;
}

static void disconnect_ear(void *user, rtk_connection connection) {
    const ear *self = user;
    const rtk_transport *network = &self->network;
    if (network->disconnect != NULL) {
        network->disconnect(network->self, self->real_names[connection]);
    }
}

/* Tickets that an input can know, and that are the same each time it runs. */
static void random_ear(void *user, void *bytes, size_t size) {
    memset(bytes, ++((ear *)user)->tickets, size);
}

static rtk_status redial_ear(void *user, const rtk_host_contact *contact,
                             rtk_connection *connection) {
    ear *self = user;
    const rtk_redialler *network = self->network.redialler;
    require(contact == NULL || contact->size <= sizeof contact->bytes);
    if (self->last_name >= SCRIPT_NUMBERS) {
        return RTK_LIMIT_REACHED;
    }
    *connection = ++self->last_name;
    return network != NULL ? network->redial(network->self, contact, &self->real_names[*connection])
                           : RTK_OK;
}

static rtk_status stand_by_ear(void *user, rtk_host_contact *contact) {
    const rtk_redialler *network = ((ear *)user)->network.redialler;
    contact->size = 1;
    return network != NULL ? network->stand_by(network->self, contact) : RTK_OK;
}

void ear_listen(ear *self, script text, rtk_connection last_name) {
    self->rest = text;
    self->last_name = last_name;
}

rtk_transport ear_transport(ear *self, bool redials) {
    self->redialler = (rtk_redialler){.self = self, .redial = redial_ear, .stand_by = stand_by_ear};
    return (rtk_transport){.self = self,
                           .poll = poll_ear,
                           .send = send_ear,
                           .disconnect = disconnect_ear,
                           .random = random_ear,
                           .redialler = redials ? &self->redialler : NULL};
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
    *self = (ear){.redialler = self->redialler};
}
