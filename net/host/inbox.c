/* What a host makes of what it receives. Each handler returns false to have that counted as
 * dropped. */
#include "net/host/host.h"
#include "net/session/throttle.h"
#include "net/transport/transport.h"

enum {
    MAX_INPUT_LEAD = 512, /* frames beyond the confirmed one */
    LEAD_SMOOTHING = 16,
};

/* Inputs */

static void note_lead(const rtk_host *host, peer *client, uint64_t frame) {
    ticks lead = clamp_ticks(ticks_from_frame(frame) - host->progress.clock, -MAX_LEAD, MAX_LEAD);
    int64_t lead_us = us_from_ticks(lead, host->hz);
    client->stats.lead_us += (int32_t)((lead_us - client->stats.lead_us) / LEAD_SMOOTHING);
}

static bool on_run(rtk_host *host, peer *client, bit_reader *reader, uint64_t complete) {
    uint32_t seat = get_count(reader, OFFSET_ORDER, RTK_MAX_SEATS - 1);
    uint64_t frame = rtk_get_frame_offset(reader, complete);
    uint32_t count = get_count(reader, OFFSET_ORDER, WINDOW_FRAMES);
    if (reader->failed || !has_seat(client->seats, seat) || !client->progress.ready ||
        host->progress.phase == RTK_PHASE_LOBBY ||
        frame + count > host->progress.frame + MAX_INPUT_LEAD) {
        return false;
    }
    run_reader run;
    rtk_run_begin(&run, reader, host->seats.inputs.slot_size, count, NULL);
    for (; rtk_run_next(&run); frame++) {
        input_struct input;
        if (!input_from_slot(&host->seats.inputs, &host->def.game, run.slot, &input)) {
            return false;
        }
        if (rtk_seats_take_input(&host->seats, seat, frame, run.slot)) {
            note_lead(host, client, frame);
        }
    }
    return !reader->failed;
}

static void take_tick(const rtk_host *host, peer *client, const client_tick *tick) {
    rtk_broadcast_take_tick(&client->broadcast, tick, host->progress.frame);
    if (tick->has_report) {
        client->stats.rollback = tick->rollback;
        client->stats.max_rollback = tick->max_rollback;
    }
}

static bool on_packet(rtk_host *host, peer *client, bit_reader *reader) {
    packet_header header;
    if (client->stage != PEER_MEMBER ||
        !rtk_link_open_packet(&client->link, reader, host->time.now_us, &header) ||
        header.kind != PACKET_INPUTS) {
        return false;
    }
    client_tick tick = rtk_get_client_tick(reader, client->broadcast.complete);
    if (reader->failed ||
        (client->sender != NULL && !rtk_sender_read_receipt(client->sender, reader))) {
        return false;
    }
    client->inherited = false;
    take_tick(host, client, &tick);
    for (uint32_t runs = 0; get_flag(reader); runs++) {
        if (runs == count_seats(client->seats) || !on_run(host, client, reader, tick.complete)) {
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
        rtk_roster_broadcast(&host->roster, &message, client);
    }
    return true;
}

static bool on_command_request(rtk_host *host, peer *client, bit_reader *reader) {
    uint32_t seat = get_value(reader, RTK_MAX_SEATS - 1);
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || !has_seat(client->seats, seat) || size > RTK_MAX_COMMAND_SIZE ||
        client->waiting_commands == RTK_MAX_WAITING_COMMANDS) {
        return false;
    }
    /* A command is never lost in silence: without memory for it, its sender is cut off. */
    client->link.broken |= rtk_commands_add(&host->commands, &host->allocator, client->id,
                                            (rtk_seat)seat, bytes, size) != RTK_OK;
    client->waiting_commands++;
    return true;
}

static void finish_upload(rtk_host *host, peer *client) {
    peer_progress *progress = &client->progress;
    if (client->upload.purpose == TRANSFER_LEVEL) {
        progress->has_level = true;
    } else if (!progress->ready) {
        rtk_host_note_ready(host, client);
    } else if (!progress->changing_level) {
        client->stats.repairs++;
        host_raise(host, (rtk_net_event){.kind = RTK_NET_REPAIRED,
                                         .peer = client->id,
                                         .seats = client->seats,
                                         .frame = host->progress.frame});
    }
    progress->changing_level &= progress->wants == TRANSFER_JOIN;
    rtk_upload_stop(&client->upload, &host->allocator);
}

static bool on_progress(rtk_host *host, peer *client, bit_reader *reader) {
    if (!rtk_upload_read_progress(&client->upload, reader)) {
        return false;
    }
    if (upload_is_taken(&client->upload)) {
        finish_upload(host, client);
    }
    return true;
}

static bool on_desync(rtk_host *host, peer *client, bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    if (!read_exactly(reader) || client->sender != NULL) {
        return false;
    }
    client->stats.desyncs++;
    if (client->progress.wants == TRANSFER_NONE && !upload_is_checkpoint(&client->upload)) {
        client->progress.wants = TRANSFER_REPAIR;
    }
    host_raise(host, (rtk_net_event){.kind = RTK_NET_DESYNC, .peer = client->id, .frame = frame});
    return true;
}

static bool on_final(const rtk_host *host, peer *client, bit_reader *reader) {
    uint64_t hash = rtk_get_bits(reader, 64);
    if (!read_exactly(reader) || !host_has_ended(host)) {
        return false;
    }
    client->progress.finished = true;
    client->progress.final = (rtk_checked_frame){host->progress.frame, hash};
    return true;
}

static bool on_goodbye(rtk_host *host, peer *client, bit_reader *reader) {
    goodbye words;
    if (!rtk_read_goodbye(reader, RTK_NOT_CONNECTED, &words)) {
        return false;
    }
    rtk_host_remove(host, client, words.reason);
    return true;
}

static bool on_members_message(rtk_host *host, peer *client, uint32_t kind, bit_reader *reader) {
    switch (kind) {
    case MESSAGE_CHAT:
        return host_may_accept(&client->throttle_us, host->time.now_us) &&
               on_chat(host, client, reader);
    case MESSAGE_PROGRESS:
        return on_progress(host, client, reader);
    case MESSAGE_GEOMETRY_ANSWER:
        return rtk_supply_read_answer(&client->supply, reader);
    case MESSAGE_GEOMETRY_PROGRESS:
        return rtk_supply_read_progress(&client->supply, reader);
    case MESSAGE_DESYNC:
        return on_desync(host, client, reader);
    case MESSAGE_COMMAND_REQUEST:
        return host_may_accept(&client->throttle_us, host->time.now_us) &&
               on_command_request(host, client, reader);
    case MESSAGE_FINAL:
        return on_final(host, client, reader);
    case MESSAGE_STAND_BY:
        return rtk_host_read_stand_by(host, client, reader);
    default:
        return false;
    }
}

static bool on_knock(const rtk_host *host, peer *client, const bit_reader *reader) {
    if (client->stage == PEER_CONNECTED) {
        presence own =
            rtk_presence_of_host(&host->roster, host->history.current, host->time.now_us);
        packet message;
        rtk_write_presence(&own, &message);
        rtk_link_send_message(&client->link, &message);
    }
    return read_exactly(reader);
}

static bool on_comeback(rtk_host *host, peer *client, bit_reader *reader) {
    comeback back;
    if (client->stage != PEER_CONNECTED || client->back.peer != 0 ||
        !rtk_read_comeback(reader, &back)) {
        return false;
    }
    client->back = back;
    rtk_host_take_back(host, client);
    return true;
}

static bool on_message(rtk_host *host, peer *client, bit_reader *reader) {
    uint32_t kind = rtk_link_open_message(&client->link, reader, host->time.now_us);
    if (reader->failed) {
        return false;
    }
    switch (kind) {
    case MESSAGE_GOODBYE:
        return on_goodbye(host, client, reader);
    case MESSAGE_HELLO:
        if (client->stage != PEER_CONNECTED) {
            return false;
        }
        rtk_host_greet(host, client, reader);
        return true;
    case MESSAGE_KNOCK:
        return on_knock(host, client, reader);
    case MESSAGE_COMEBACK:
        return on_comeback(host, client, reader);
    case MESSAGE_RECANT:
        return read_exactly(reader); /* too late: its comeback has been answered */
    default:
        return client->stage == PEER_MEMBER && on_members_message(host, client, kind, reader);
    }
}

static bool on_event(rtk_host *host, const rtk_transport *transport, peer *client,
                     const rtk_transport_event *event) {
    bit_reader reader = {.data = event->data, .size = event->size};
    switch (event->kind) {
    case RTK_TRANSPORT_CONNECTED:
        if (client == NULL) {
            (void)rtk_roster_connect(&host->roster, transport, event->connection,
                                     transport == &host->loopback.transport, host->time.now_us);
        }
        return true;
    case RTK_TRANSPORT_DISCONNECTED:
        if (client != NULL) {
            rtk_host_remove(host, client, RTK_NOT_CONNECTED);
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

void rtk_host_receive(rtk_host *host, const rtk_transport *transport) {
    rtk_transport_event event;
    for (uint32_t i = 0; i < MAX_EVENTS_PER_UPDATE; i++) {
        if (transport->poll == NULL || !transport_poll(transport, host->time.now_us, &event)) {
            return;
        }
        if (transport == &host->def.transport &&
            rtk_rivals_take_event(&host->rivals, &event, host->time.now_us)) {
            continue;
        }
        peer *client = rtk_roster_find(&host->roster, transport, event.connection);
        if (!on_event(host, transport, client, &event)) {
            host->dropped_packets++;
            if (client != NULL) {
                client->stats.dropped_packets++;
            }
        }
    }
}
