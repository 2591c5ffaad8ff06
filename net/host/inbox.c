/* What a host makes of what it receives. Each handler returns false to have that counted as
 * dropped. */
#include "net/host/host.h"
#include "net/session/slots.h"
#include "net/session/throttle.h"
#include "net/transport/transport.h"
#include "net/wire/tick_packet.h"

enum {
    LEAD_SMOOTHING = 16
};

/* Inputs */

static void note_lead(const rtk_host *host, peer *client, uint64_t frame) {
    ticks lead = clamp_ticks(ticks_from_frame(frame) - host->clock, -MAX_LEAD, MAX_LEAD);
    int64_t lead_us = us_from_ticks(lead, host->hz);
    client->stats.lead_us += (int32_t)((lead_us - client->stats.lead_us) / LEAD_SMOOTHING);
}

static void take_input(rtk_host *host, uint32_t seat, uint64_t frame, const uint8_t *slot) {
    host_seat *place = &host->seats[seat];
    if (frame < place->heard || frame > host->inputs.end[seat]) {
        return; /* a repeat, or it has overtaken the packet before it */
    }
    /* Even a late input is the best guess at the next, and shows that the player is there. */
    place->heard = frame + 1;
    place->playing = true;
    memcpy(place->latest, slot, host->inputs.slot_size);
    note_lead(host, place->holder, frame);
    if (frame == host->inputs.end[seat]) {
        rtk_log_append(&host->inputs, seat, slot);
    }
}

static bool on_stretch(rtk_host *host, const peer *client, bit_reader *reader, uint64_t complete) {
    uint32_t seat = get_count(reader, OFFSET_ORDER, RTK_MAX_SEATS - 1);
    uint64_t frame = rtk_get_frame_offset(reader, complete);
    uint32_t count = get_count(reader, OFFSET_ORDER, WINDOW_FRAMES);
    if (reader->failed || !has_seat(client->seats, seat) || !client->ready ||
        host->phase == RTK_PHASE_LOBBY || frame + count > host->frame + MAX_INPUT_LEAD) {
        return false;
    }
    stretch_reader stretch;
    rtk_stretch_begin(&stretch, reader, host->inputs.slot_size, count, NULL);
    for (; rtk_stretch_next(&stretch); frame++) {
        input_struct input;
        if (!input_from_slot(&host->inputs, &host->def.game, stretch.slot, &input)) {
            return false;
        }
        take_input(host, seat, frame, stretch.slot);
    }
    return !reader->failed;
}

static void take_pulse(const rtk_host *host, peer *client, const client_pulse *pulse) {
    client->complete = later(client->complete, earlier(pulse->complete, host->frame));
    if (pulse->has_orders && pulse->orders <= client->orders) {
        client->orders_taken = (uint32_t)later(client->orders_taken, pulse->orders);
    }
    if (pulse->has_report) {
        client->stats.rollback = pulse->rollback;
        client->stats.max_rollback = pulse->max_rollback;
    }
}

static bool on_packet(rtk_host *host, peer *client, bit_reader *reader) {
    packet_header header;
    if (client->id == 0 || !rtk_link_open_packet(&client->link, reader, host->now_us, &header) ||
        header.kind != PACKET_INPUTS) {
        return false;
    }
    client_pulse pulse = rtk_get_client_pulse(reader, client->complete);
    if (reader->failed ||
        (client->sender != NULL && !rtk_sender_read_receipt(client->sender, reader))) {
        return false;
    }
    take_pulse(host, client, &pulse);
    while (get_flag(reader)) {
        if (!on_stretch(host, client, reader, pulse.complete)) {
            return false;
        }
    }
    return read_exactly(reader);
}

/* Messages */

static bool on_chat(rtk_host *host, const peer *client, bit_reader *reader) {
    (void)get_wide_value(reader); /* the host knows better who sent it */
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || size > RTK_MAX_MESSAGE_SIZE) {
        return false;
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_MESSAGE,
                                     .peer = client->id,
                                     .seats = client->seats,
                                     .size = (uint32_t)size,
                                     .bytes = bytes});
    if (host->def.relay_messages) {
        packet message;
        rtk_begin_message(MESSAGE_CHAT, &message);
        put_value(&message.bits, client->seats);
        put_rest(&message.bits, bytes, size);
        rtk_roster_broadcast(host, &message, client);
    }
    return true;
}

static bool on_proposal(rtk_host *host, peer *client, bit_reader *reader) {
    uint32_t seat = get_value(reader, RTK_MAX_SEATS - 1);
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || !has_seat(client->seats, seat) || size > RTK_MAX_COMMAND_SIZE ||
        client->waiting_commands == RTK_MAX_WAITING_COMMANDS) {
        return false;
    }
    /* A command is never lost in silence: without memory for it, its sender is cut off. */
    client->link.broken |=
        rtk_confirm_queue(host, client->id, (rtk_seat)seat, bytes, size) != RTK_OK;
    client->waiting_commands++;
    return true;
}

static bool on_desync(rtk_host *host, peer *client, bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    if (!read_exactly(reader) || client->sender != NULL) {
        return false;
    }
    client->stats.desyncs++;
    if (client->wants == TRANSFER_NONE && client->upload.checkpoint.count == 0) {
        client->wants = TRANSFER_REPAIR;
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_DESYNC, .peer = client->id, .frame = frame});
    return true;
}

static bool on_final(const rtk_host *host, peer *client, bit_reader *reader) {
    uint64_t hash = rtk_get_bits(reader, 64);
    if (!read_exactly(reader) || !host_has_ended(host)) {
        return false;
    }
    client->finished = true;
    client->final = (rtk_checked_frame){host->frame, hash};
    return true;
}

static bool on_message(rtk_host *host, peer *client, bit_reader *reader) {
    uint32_t kind = rtk_link_open_message(&client->link, reader, host->now_us);
    if (reader->failed || (kind == MESSAGE_HELLO) != (client->id == 0)) {
        return false;
    }
    switch (kind) {
    case MESSAGE_HELLO:
        rtk_roster_greet(host, client, reader);
        return true;
    case MESSAGE_GOODBYE:
        if (get_wide_value(reader) != RTK_OK || !read_exactly(reader)) {
            return false;
        }
        rtk_roster_remove(host, client, RTK_OK);
        return true;
    case MESSAGE_CHAT:
        return host_may_accept(&client->throttle_us, host->now_us) && on_chat(host, client, reader);
    case MESSAGE_PROGRESS:
        return rtk_upload_progress(host, client, reader);
    case MESSAGE_DESYNC:
        return on_desync(host, client, reader);
    case MESSAGE_PROPOSAL:
        return host_may_accept(&client->throttle_us, host->now_us) &&
               on_proposal(host, client, reader);
    case MESSAGE_FINAL:
        return on_final(host, client, reader);
    default:
        return false;
    }
}

static bool on_event(rtk_host *host, const rtk_transport *transport, peer *client,
                     const rtk_transport_event *event) {
    bit_reader reader = {.data = event->data, .size = event->size};
    switch (event->kind) {
    case RTK_TRANSPORT_CONNECTED:
        if (client == NULL) {
            rtk_roster_connect(host, transport, event->connection);
        }
        return true;
    case RTK_TRANSPORT_DISCONNECTED:
        if (client != NULL) {
            rtk_roster_remove(host, client, RTK_NOT_CONNECTED);
        }
        return true;
    case RTK_TRANSPORT_RECEIVED:
        return client != NULL &&
               (event->channel == RTK_CHANNEL_RELIABLE ? on_message(host, client, &reader)
                                                       : on_packet(host, client, &reader));
    default:
        return false;
    }
}

void rtk_inbox_receive(rtk_host *host, const rtk_transport *transport) {
    rtk_transport_event event;
    for (uint32_t i = 0; i < MAX_EVENTS_PER_UPDATE; i++) {
        if (transport->poll == NULL || !transport_poll(transport, host->now_us, &event)) {
            return;
        }
        peer *client = rtk_roster_find(host, transport, event.connection);
        if (!on_event(host, transport, client, &event)) {
            host->dropped_packets++;
            if (client != NULL) {
                client->stats.dropped_packets++;
            }
        }
    }
}
