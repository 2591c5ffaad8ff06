/* What a client makes of what it receives. Each handler returns false to have that counted as
 * dropped. */
#include "net/client/client.h"
#include "net/session/terms.h"
#include "net/transport/transport.h"
#include "net/wire/tick_packet.h"

enum {
    MIN_HZ = 10,
    MAX_HZ = 240
};

static void say_hello(rtk_client *client, rtk_connection connection) {
    rtk_link_init(&client->link, &client->def.transport, connection, client->now_us);
    terms own = rtk_terms_of(&client->def.game, &client->def.sharing);
    packet message;
    rtk_begin_message(MESSAGE_HELLO, &message);
    rtk_put_terms(&message.bits, &own);
    put_value(&message.bits, client->def.players);
    rtk_put_bytes(&message.bits, client->def.ticket.bytes, sizeof client->def.ticket.bytes);
    rtk_link_send_message(&client->link, &message);
}

static rtk_seats get_seats(const rtk_client *client, bit_reader *reader) {
    rtk_seats seats = get_wide_value(reader);
    reader->failed |= seats >> 1 >> (client->def.game.seats - 1) != 0;
    return seats;
}

static void take_seats(rtk_client *client) {
    uint32_t player = 0;
    for (uint32_t seat = 0; seat < client->def.game.seats; seat++) {
        if (has_seat(client->info.seats, seat)) {
            client->players[player++].seat = (rtk_seat)seat;
        }
    }
}

static bool on_welcome(rtk_client *client, bit_reader *reader) {
    rtk_client_info info = client->info;
    info.phase = RTK_PHASE_LOADING;
    info.peer = get_value(reader, UINT32_MAX);
    uint32_t open_seats = get_value(reader, client->def.game.seats);
    info.seats = get_seats(client, reader);
    rtk_get_bytes(reader, info.ticket.bytes, sizeof info.ticket.bytes);
    info.hz = get_value(reader, MAX_HZ);
    info.mode = get_flag(reader) ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    uint32_t hash_interval = get_value(reader, MAX_HASH_INTERVAL);
    uint64_t last_frame = get_frame(reader);
    if (!read_exactly(reader) || info.hz < MIN_HZ || hash_interval == 0 || open_seats == 0 ||
        info.seats >> 1 >> (open_seats - 1) != 0 ||
        count_seats(info.seats) != client->def.players) {
        return false;
    }
    client->info = info;
    client->relayed.seats = open_seats;
    client->hash_interval = hash_interval;
    client->last_frame = last_frame != 0 ? last_frame : NO_FRAME;
    take_seats(client);
    client_raise(client, (rtk_net_event){.kind = RTK_NET_ADMITTED, .seats = info.seats});
    if (info.mode == RTK_MODE_STATE) {
        rtk_status status = rtk_receiver_create(&client->def, client->timeline, info.seats,
                                                &client->events, &client->receiver);
        if (status != RTK_OK) {
            rtk_client_close(client, status);
        }
    }
    return true;
}

static bool on_goodbye(rtk_client *client, bit_reader *reader) {
    uint32_t reason = get_value(reader, UINT32_MAX);
    if (!read_exactly(reader)) {
        return false;
    }
    bool known = reason >= RTK_MATCH_FULL && reason <= RTK_PROTOCOL_VIOLATION;
    rtk_client_close(client, known ? (rtk_status)reason : RTK_HOST_LOST);
    return true;
}

static bool on_chat(rtk_client *client, bit_reader *reader) {
    rtk_net_event event = {.kind = RTK_NET_MESSAGE, .seats = get_seats(client, reader)};
    size_t size = 0;
    event.bytes = rtk_get_rest(reader, &size);
    event.size = (uint32_t)size;
    if (reader->failed || size > RTK_MAX_MESSAGE_SIZE) {
        return false;
    }
    client_raise(client, event);
    return true;
}

static bool on_roster(rtk_client *client, bit_reader *reader) {
    rtk_seats taken = get_seats(client, reader);
    if (!read_exactly(reader)) {
        return false;
    }
    client->info.taken = taken;
    return true;
}

static bool on_start(rtk_client *client, bit_reader *reader) {
    rtk_seats seats = get_seats(client, reader);
    uint64_t frame = get_frame(reader);
    if (!read_exactly(reader)) {
        return false;
    }
    client->starters = seats;
    client->first_frame = frame;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_STARTED, .seats = seats, .frame = frame});
    return true;
}

static bool on_end(rtk_client *client, bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    uint64_t hash = rtk_get_bits(reader, 64);
    if (!read_exactly(reader) || frame < client->horizon || client->has_final_hash) {
        return false;
    }
    client->last_frame = frame;
    client->horizon = frame;
    client->has_final_hash = true;
    client->final_hash = hash;
    return true;
}

static bool on_match_message(rtk_client *client, uint32_t kind, bit_reader *reader) {
    switch (kind) {
    case MESSAGE_CHAT:
        return on_chat(client, reader);
    case MESSAGE_ROSTER:
        return on_roster(client, reader);
    case MESSAGE_START:
        return on_start(client, reader);
    case MESSAGE_TRANSFER:
        return rtk_agree_read_transfer(client, reader);
    case MESSAGE_PIECE:
        return rtk_agree_read_piece(client, reader);
    case MESSAGE_COMMAND:
    case MESSAGE_SWITCH:
        return rtk_orders_read(client, (message_kind)kind, reader);
    case MESSAGE_END:
        return on_end(client, reader);
    case MESSAGE_NEWS:
        return client->receiver != NULL && rtk_receiver_read_news(client->receiver, reader);
    default:
        return false;
    }
}

static bool on_message(rtk_client *client, bit_reader *reader) {
    uint32_t kind = rtk_link_open_message(&client->link, reader, client->now_us);
    if (kind == MESSAGE_GOODBYE) {
        return on_goodbye(client, reader);
    }
    if (client->info.phase == RTK_PHASE_CONNECTING) {
        return kind == MESSAGE_WELCOME && on_welcome(client, reader);
    }
    return on_match_message(client, kind, reader);
}

static void take_pulse(rtk_client *client, const packet_header *header, const host_pulse *pulse) {
    if (pulse->running && header->newest && header->has_echo) {
        rtk_pace_observe(&client->pace, client_ticks(client, header->echo_sent_us),
                         pulse->clock - client_ticks(client, header->echo_held_us));
    }
    client->started |= pulse->running;
    if (header->newest) {
        client->owes_orders = pulse->has_orders;
    }
    if (!pulse->has_orders || pulse->orders <= client->orders_received) {
        client->horizon = later(client->horizon, pulse->confirmed);
    }
    if (pulse->has_hash) {
        rtk_agree_hosts_hash(client, pulse->hash_frame, pulse->hash);
    }
    if (pulse->has_report && header->newest) {
        client->loss_to_host = pulse->loss;
        client->stats.late_inputs = pulse->late_inputs;
    }
}

static bool on_packet(rtk_client *client, bit_reader *reader) {
    packet_header header;
    if (!rtk_link_open_packet(&client->link, reader, client->now_us, &header)) {
        return false;
    }
    if (!client->has_origin) {
        return true; /* it has overtaken the welcome */
    }
    uint64_t near = rtk_log_complete(&client->relayed);
    if (header.kind == PACKET_STATES) {
        return client->receiver != NULL && rtk_receiver_read_update(client->receiver, reader, near);
    }
    host_pulse pulse = rtk_get_host_pulse(reader, near);
    if (reader->failed) {
        return false;
    }
    take_pulse(client, &header, &pulse);
    return get_flag(reader) ? rtk_inputs_read_window(client, reader, pulse.confirmed)
                            : read_exactly(reader);
}

static void on_disconnection(rtk_client *client, rtk_status reason) {
    rtk_status plain = client->info.phase == RTK_PHASE_CONNECTING ? RTK_UNREACHABLE : RTK_HOST_LOST;
    rtk_client_close(client, reason != RTK_OK ? reason : plain);
}

static bool on_event(rtk_client *client, const rtk_transport_event *event) {
    bool unconnected = client->link.connection == 0;
    bool from_host = !unconnected && event->connection == client->link.connection;
    bit_reader reader = {.data = event->data, .size = event->size};
    if (event->kind == RTK_TRANSPORT_CONNECTED && unconnected) {
        say_hello(client, event->connection);
        return true;
    }
    if (event->kind == RTK_TRANSPORT_DISCONNECTED && (from_host || unconnected)) {
        on_disconnection(client, event->reason);
        return true;
    }
    if (event->kind != RTK_TRANSPORT_RECEIVED || !from_host) {
        return false;
    }
    return event->channel == RTK_CHANNEL_RELIABLE ? on_message(client, &reader)
                                                  : on_packet(client, &reader);
}

void rtk_client_receive(rtk_client *client) {
    rtk_transport_event event;
    for (uint32_t i = 0; i < MAX_EVENTS_PER_UPDATE; i++) {
        if (!transport_poll(&client->def.transport, client->now_us, &event)) {
            return;
        }
        if (!client->hung_up) {
            client->stats.dropped_packets += !on_event(client, &event);
        }
    }
}
