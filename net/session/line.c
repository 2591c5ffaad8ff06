#include "net/session/line.h"

#include <string.h>

enum {
    DIAL_TIMEOUT_US = 8500000, /* a last resort: transports end their own, WebRTC after 8 s */
    ANSWER_TIMEOUT_US = 1500000,
    KNOCK_INTERVAL_US = 200000,
    REDIAL_INTERVAL_US = 500000,
    IDLE_REDIAL_INTERVAL_US = 10000000, /* more, while nothing is wrong */
};

void rtk_send_on(const rtk_transport *transport, rtk_connection connection, packet *message) {
    size_t size = rtk_finish_writing(&message->bits);
    (void)transport->send(transport->self, connection, RTK_CHANNEL_RELIABLE, message->data, size);
}

void rtk_get_contact(bit_reader *message, rtk_host_contact *contact) {
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(message, &size);
    message->failed |= size > sizeof contact->bytes;
    *contact = (rtk_host_contact){.size = message->failed ? 0 : (uint32_t)size};
    if (contact->size > 0) {
        memcpy(contact->bytes, bytes, size);
    }
}

void rtk_write_presence(const presence *own, packet *message) {
    bit_writer *writer = &message->bits;
    rtk_begin_message(MESSAGE_PRESENCE, message);
    put_flag(writer, own->hosting);
    if (own->hosting) {
        rtk_put_bits(writer, own->name, 64);
        put_value(writer, own->following);
        return;
    }
    put_flag(writer, own->able);
    put_flag(writer, own->bereft);
    rtk_put_bits(writer, own->order.edition, 64);
    put_value(writer, own->order.count);
    for (uint32_t i = 0; i < own->order.count; i++) {
        put_value(writer, own->order.peers[i]);
    }
}

static presence get_presence(bit_reader *reader) {
    presence theirs = {.hosting = get_flag(reader)};
    if (theirs.hosting) {
        theirs.name = rtk_get_bits(reader, 64);
        theirs.following = get_value(reader, UINT32_MAX);
        return theirs;
    }
    theirs.able = get_flag(reader);
    theirs.bereft = get_flag(reader);
    theirs.order.edition = rtk_get_bits(reader, 64);
    theirs.order.count = get_value(reader, MAX_SUCCESSORS);
    for (uint32_t i = 0; i < theirs.order.count; i++) {
        theirs.order.peers[i] = get_value(reader, UINT32_MAX);
    }
    return theirs;
}

void rtk_line_close(spare_line *spare, const rtk_transport *transport) {
    if (spare->stage != LINE_CLOSED) {
        transport->disconnect(transport->self, spare->connection);
    }
    *spare = (spare_line){.peer = spare->peer, .contact = spare->contact};
}

static void note_failure(spare_line *spare, uint64_t now_us, bool gone) {
    *spare = (spare_line){.peer = spare->peer,
                          .contact = spare->contact,
                          .next_us = now_us + REDIAL_INTERVAL_US,
                          .failed = true,
                          .gone = gone};
}

static void dial(spare_line *spare, const rtk_redialler *redialler, uint64_t now_us) {
    const rtk_host_contact *contact = spare->contact.size > 0 ? &spare->contact : NULL;
    rtk_status status = redialler->redial(redialler->self, contact, &spare->connection);
    if (status != RTK_OK) {
        note_failure(spare, now_us, false);
        return;
    }
    spare->stage = LINE_DIALLING;
    spare->deadline_us = now_us + DIAL_TIMEOUT_US;
}

void rtk_line_keep(spare_line *spare, const rtk_transport *transport, uint64_t now_us, bool knock) {
    if (spare->deadline_us != 0 && now_us > spare->deadline_us) {
        transport->disconnect(transport->self, spare->connection);
        note_failure(spare, now_us, false);
        spare->next_us = now_us;
    }
    uint64_t leisure_us = spare->failed && !knock ? IDLE_REDIAL_INTERVAL_US : 0;
    if (spare->stage == LINE_CLOSED && now_us >= spare->next_us + leisure_us) {
        dial(spare, transport->redialler, now_us);
    } else if (spare->stage == LINE_OPEN && knock && now_us >= spare->next_us) {
        packet message;
        rtk_begin_message(MESSAGE_KNOCK, &message);
        rtk_send_on(transport, spare->connection, &message);
        spare->next_us = now_us + KNOCK_INTERVAL_US;
        if (spare->deadline_us == 0) {
            spare->deadline_us = now_us + ANSWER_TIMEOUT_US;
        }
    }
}

void rtk_line_recant(spare_line *spare, const rtk_transport *transport, uint64_t now_us) {
    packet message;
    rtk_begin_message(MESSAGE_RECANT, &message);
    rtk_send_on(transport, spare->connection, &message);
    spare->recanted = true;
    spare->deadline_us = now_us + ANSWER_TIMEOUT_US;
}

static void take_presence(spare_line *spare, bit_reader *message, uint64_t now_us) {
    presence answer = get_presence(message);
    if (read_exactly(message)) {
        spare->live_since_us = line_is_live(spare, now_us) ? spare->live_since_us : now_us;
        spare->answer = answer;
        spare->answered = true;
        spare->answered_us = now_us;
        spare->deadline_us = spare->recanted ? spare->deadline_us : 0;
        spare->failed = false;
    }
}

uint32_t rtk_line_take_event(spare_line *spare, const rtk_transport_event *event, uint64_t now_us,
                             bit_reader *message) {
    if (event->kind == RTK_TRANSPORT_CONNECTED) {
        spare->stage = LINE_OPEN;
        spare->deadline_us = 0;
        spare->gone = false;
    } else if (event->kind == RTK_TRANSPORT_DISCONNECTED) {
        note_failure(spare, now_us, event->reason == RTK_HOST_LOST);
    } else if (event->kind == RTK_TRANSPORT_RECEIVED && event->channel == RTK_CHANNEL_RELIABLE) {
        *message = (bit_reader){.data = event->data, .size = event->size};
        uint32_t kind = (uint32_t)rtk_get_bits(message, 8);
        if (kind != MESSAGE_PRESENCE) {
            return kind;
        }
        take_presence(spare, message, now_us);
    }
    return 0;
}
