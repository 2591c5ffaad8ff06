#include "tests/net/tap.h"

#include <string.h>

#include "engine/snapshot/digest.h"

static bool poll_tap(void *self, uint64_t now_us, rtk_transport_event *event) {
    tap *wire = self;
    if (wire->original_is_due) {
        wire->original_is_due = false;
        *event = wire->original;
        return true;
    }
    if (!wire->inner.poll(wire->inner.self, now_us, event)) {
        return false;
    }
    if (event->kind == RTK_TRANSPORT_RECEIVED && wire->inspect != NULL) {
        wire->original = *event;
        wire->changed = (tapped_message){event->connection, event->channel, event->size, {0}};
        memcpy(wire->changed.data, event->data, event->size);
        wire->original_is_due = wire->inspect(&wire->changed, wire->user);
        event->channel = wire->changed.channel;
        event->data = wire->changed.data;
        event->size = wire->changed.size;
    }
    return true;
}

static rtk_status send_tap(void *self, rtk_connection connection, rtk_channel channel,
                           const void *data, size_t size) {
    const tap *wire = self;
    return wire->inner.send(wire->inner.self, connection, channel, data, size);
}

static void disconnect_tap(void *self, rtk_connection connection) {
    const tap *wire = self;
    wire->inner.disconnect(wire->inner.self, connection);
}

static void random_tap(void *self, void *bytes, size_t size) {
    tap *wire = self;
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)rtk_random_next(&wire->random);
    }
}

void tap_into(tap *wire, rtk_transport *transport) {
    wire->inner = *transport;
    wire->random = rtk_random_stream(1, 0);
    *transport = (rtk_transport){.self = wire,
                                 .poll = poll_tap,
                                 .send = send_tap,
                                 .disconnect = disconnect_tap,
                                 .random = random_tap};
}

void reseal(tapped_message *message) {
    if (message->channel == RTK_CHANNEL_UNRELIABLE && message->size > 2) {
        uint64_t check = rtk_checksum(message->data + 2, message->size - 2);
        message->data[0] = (uint8_t)check;
        message->data[1] = (uint8_t)(check >> 8);
    }
}
