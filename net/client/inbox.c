/* What a client makes of what it receives. A handler gives BAD_MESSAGE to have the message counted
 * as dropped, and any other failure to close the client with that reason. */
#include "net/client/client.h"
#include "net/transport/transport.h"

#define BAD_MESSAGE RTK_PROTOCOL_VIOLATION

/* Joining and leaving */

static void say_hello(rtk_client *client, rtk_connection connection) {
    const rtk_client_def *def = &client->def;
    rtk_link_init(&client->connection.link, &def->transport, connection, client->time.now_us);
    terms own = rtk_terms_of(&def->game, &def->sharing);
    rtk_send_hello(&client->connection.link, &own, &client->request);
}

static rtk_status on_welcome(rtk_client *client, bit_reader *reader) {
    welcome answer;
    if (!rtk_read_welcome(reader, client->def.game.seats, &answer) ||
        count_seats(answer.seats) != client->def.players) {
        return BAD_MESSAGE;
    }
    return rtk_client_enter(client, &answer);
}

static rtk_status on_wait(rtk_client *client, bit_reader *reader) {
    if (!read_exactly(reader)) {
        return BAD_MESSAGE;
    }
    client->connection.answered = true;
    return RTK_OK;
}

static rtk_status on_goodbye(rtk_client *client, bit_reader *reader) {
    goodbye words;
    if (!rtk_read_goodbye(reader, RTK_HOST_LOST, &words)) {
        return BAD_MESSAGE;
    }
    words.reason = words.reason != RTK_OK ? words.reason : RTK_HOST_LOST;
    rtk_client_close(client, &words);
    return RTK_OK;
}

/* The course of the match */

static rtk_status on_chat(rtk_client *client, bit_reader *reader) {
    rtk_net_event event = {.kind = RTK_NET_MESSAGE,
                           .seats = get_seats(reader, client->def.game.seats)};
    size_t size = 0;
    event.bytes = rtk_get_rest(reader, &size);
    event.size = (uint32_t)size;
    if (reader->failed || size > RTK_MAX_MESSAGE_SIZE) {
        return BAD_MESSAGE;
    }
    client_raise(client, event);
    return RTK_OK;
}

static rtk_status on_roster(rtk_client *client, bit_reader *reader) {
    rtk_seats taken = get_seats(reader, client->def.game.seats);
    if (!read_exactly(reader)) {
        return BAD_MESSAGE;
    }
    client->match.taken = taken;
    return RTK_OK;
}

static rtk_status on_start(rtk_client *client, bit_reader *reader) {
    rtk_seats seats = get_seats(reader, client->def.game.seats);
    uint64_t frame = get_frame(reader);
    if (!read_exactly(reader)) {
        return BAD_MESSAGE;
    }
    client->match.starters = seats;
    client->match.first_frame = frame;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_STARTED, .seats = seats, .frame = frame});
    return RTK_OK;
}

static rtk_status on_end(rtk_client *client, bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    uint64_t hash = rtk_get_bits(reader, 64);
    if (!read_exactly(reader) || frame < client->schedule.complete || client->match.ended) {
        return BAD_MESSAGE;
    }
    client->schedule.complete = frame;
    client->match.last_frame = frame;
    client->match.ended = true;
    client->match.final_hash = hash;
    return RTK_OK;
}

/* Scheduled messages and downloads */

static rtk_status on_command(rtk_client *client, bit_reader *reader) {
    scheduled_action action = {.kind = ACTION_COMMAND, .frame = get_frame(reader)};
    action.seat = (rtk_seat)get_value(reader, client->def.game.seats) - 1;
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || action.frame < client->schedule.complete || size > RTK_MAX_COMMAND_SIZE) {
        return BAD_MESSAGE;
    }
    if (has_seat(client->welcome.seats, action.seat) && client->local.waiting_commands > 0) {
        client->local.waiting_commands--;
    }
    return rtk_blob_append(&action.bytes, &client->allocator, bytes, size)
               ? rtk_schedule_add(&client->schedule, action)
               : RTK_NO_MEMORY;
}

static rtk_status on_level(rtk_client *client, bit_reader *reader) {
    scheduled_action action = {.frame = get_frame(reader)};
    bool has_level = get_flag(reader);
    if (!read_exactly(reader) || action.frame < client->schedule.complete) {
        return BAD_MESSAGE;
    }
    action.kind = has_level ? ACTION_CHANGE_LEVEL : ACTION_AWAIT_CHECKPOINT;
    action.bytes = blob_take(&client->next_level);
    client->progress.changing_level |= !has_level;
    return rtk_schedule_add(&client->schedule, action);
}

static void start_afresh(rtk_client *client, uint64_t frame) {
    client->progress.changing_level |= rtk_schedule_has(&client->schedule, ACTION_CHANGE_LEVEL);
    client->progress.catching_up = true;
    rtk_schedule_restart(&client->schedule, frame);
    rtk_remote_inputs_restart(&client->remote, frame);
    client->progress.awaiting_checkpoint = true;
    if (client->receiver != NULL) {
        rtk_receiver_suspend(client->receiver);
    }
}

static rtk_status on_transfer(rtk_client *client, bit_reader *reader) {
    download coming;
    if (!rtk_download_read_start(&coming, reader) ||
        (coming.purpose != TRANSFER_LEVEL && coming.frame < client->schedule.complete)) {
        return BAD_MESSAGE;
    }
    if (coming.size > client->def.max_snapshot_bytes) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    if (coming.purpose == TRANSFER_JOIN && client->progress.catching_up &&
        !rtk_schedule_has(&client->schedule, ACTION_AWAIT_CHECKPOINT)) {
        return RTK_FELL_BEHIND; /* another checkpoint would go the way of the last */
    }
    rtk_blob_free(&client->download.bytes, &client->allocator);
    client->download = coming;
    if (coming.purpose == TRANSFER_JOIN) {
        start_afresh(client, coming.frame);
    }
    scheduled_action repair = {.kind = ACTION_REPAIR, .frame = coming.frame};
    return coming.purpose == TRANSFER_REPAIR ? rtk_schedule_add(&client->schedule, repair) : RTK_OK;
}

static rtk_status on_chunk(rtk_client *client, bit_reader *reader) {
    peer_link *link = &client->connection.link;
    rtk_status status =
        rtk_download_read_chunk(&client->download, reader, &client->allocator, link);
    if (status == RTK_OK && download_is_whole(&client->download, TRANSFER_LEVEL)) {
        rtk_blob_free(&client->next_level, &client->allocator);
        client->next_level = rtk_download_finish(&client->download, link);
    }
    return status;
}

static rtk_status on_news(rtk_client *client, bit_reader *reader) {
    return client->receiver != NULL && rtk_receiver_read_news(client->receiver, reader)
               ? RTK_OK
               : BAD_MESSAGE;
}

/* Geometry */

static rtk_status on_offer(rtk_client *client, bit_reader *reader) {
    return rtk_cache_read_offer(&client->geometry, reader);
}

static rtk_status on_geometry(rtk_client *client, bit_reader *reader) {
    return rtk_cache_read_chunk(&client->geometry, reader);
}

static rtk_status on_forget(rtk_client *client, bit_reader *reader) {
    return rtk_cache_read_forget(&client->geometry, reader);
}

typedef rtk_status message_handler(rtk_client *client, bit_reader *reader);

static message_handler *const before_welcome[MESSAGE_KINDS] = {
    [MESSAGE_GOODBYE] = on_goodbye,
    [MESSAGE_WELCOME] = on_welcome,
    [MESSAGE_WAIT] = on_wait,
};

static message_handler *const after_welcome[MESSAGE_KINDS] = {
    [MESSAGE_GOODBYE] = on_goodbye,
    [MESSAGE_CHAT] = on_chat,
    [MESSAGE_ROSTER] = on_roster,
    [MESSAGE_START] = on_start,
    [MESSAGE_TRANSFER] = on_transfer,
    [MESSAGE_CHUNK] = on_chunk,
    [MESSAGE_COMMAND] = on_command,
    [MESSAGE_LEVEL] = on_level,
    [MESSAGE_END] = on_end,
    [MESSAGE_NEWS] = on_news,
    [MESSAGE_GEOMETRY_OFFER] = on_offer,
    [MESSAGE_GEOMETRY_CHUNK] = on_geometry,
    [MESSAGE_GEOMETRY_FORGET] = on_forget,
};

static rtk_status on_message(rtk_client *client, bit_reader *reader) {
    uint32_t kind = rtk_link_open_message(&client->connection.link, reader, client->time.now_us);
    message_handler *const *handlers =
        client->progress.stage == CLIENT_CONNECTING ? before_welcome : after_welcome;
    return kind < MESSAGE_KINDS && handlers[kind] != NULL ? handlers[kind](client, reader)
                                                          : BAD_MESSAGE;
}

/* Unreliable packets */

static void take_tick(rtk_client *client, const packet_header *header, const host_tick *tick) {
    client_clock *clock = &client->clock;
    if (tick->running && header->newest && header->has_echo) {
        rtk_clock_sync_observe(
            &clock->sync, ticks_from_us(header->echo_sent_us, client->welcome.hz),
            tick->clock - ticks_from_us(header->echo_held_us, client->welcome.hz));
    }
    client->match.started |= tick->running;
    rtk_schedule_take_tick(&client->schedule, tick, header->newest);
    if (tick->has_hash && !client->match.ended) {
        rtk_desync_take_hosts_hash(&client->desync, tick->hash_frame, tick->hash);
        rtk_client_report_desync(client);
    }
    if (tick->has_report && header->newest) {
        clock->loss_to_host = tick->loss;
        client->stats.late_inputs = tick->late_inputs;
    }
}

/* False if it is bad. */
static bool on_packet(rtk_client *client, bit_reader *reader) {
    packet_header header;
    if (!rtk_link_open_packet(&client->connection.link, reader, client->time.now_us, &header)) {
        return false;
    }
    if (!client->remote.started) {
        return true; /* it has overtaken the welcome */
    }
    uint64_t near = rtk_log_complete(&client->remote.log);
    if (header.kind == PACKET_STATES) {
        return client->receiver != NULL && rtk_receiver_read_update(client->receiver, reader, near);
    }
    host_tick tick = rtk_get_host_tick(reader, near);
    if (reader->failed) {
        return false;
    }
    take_tick(client, &header, &tick);
    return get_flag(reader) ? rtk_remote_inputs_read(&client->remote, reader, tick.confirmed,
                                                     client_oldest_input(client))
                            : read_exactly(reader);
}

/* The transport's events */

static void on_disconnection(rtk_client *client, rtk_status reason) {
    rtk_status plain = client->connection.answered ? RTK_HOST_LOST : RTK_UNREACHABLE;
    rtk_client_close(client, &(goodbye){.reason = reason != RTK_OK ? reason : plain});
}

static rtk_status on_event(rtk_client *client, const rtk_transport_event *event) {
    rtk_connection host = client->connection.link.connection;
    bool from_host = host != 0 && event->connection == host;
    if (event->kind == RTK_TRANSPORT_CONNECTED && host == 0) {
        say_hello(client, event->connection);
        return RTK_OK;
    }
    if (event->kind == RTK_TRANSPORT_DISCONNECTED && (from_host || host == 0)) {
        if (event->retrying == 0) {
            on_disconnection(client, event->reason);
        }
        return RTK_OK;
    }
    if (event->kind != RTK_TRANSPORT_RECEIVED || !from_host) {
        return BAD_MESSAGE;
    }
    bit_reader reader = {.data = event->data, .size = event->size};
    if (event->channel == RTK_CHANNEL_RELIABLE) {
        return on_message(client, &reader);
    }
    return on_packet(client, &reader) ? RTK_OK : BAD_MESSAGE;
}

void rtk_client_receive(rtk_client *client) {
    rtk_transport_event event;
    for (uint32_t i = 0; i < MAX_EVENTS_PER_UPDATE; i++) {
        if (!transport_poll(&client->def.transport, client->time.now_us, &event)) {
            return;
        }
        rtk_status status = client->connection.closed ? RTK_OK : on_event(client, &event);
        if (status == BAD_MESSAGE) {
            client->stats.dropped_packets++;
        } else if (status != RTK_OK) {
            rtk_client_give_up(client, status);
        }
    }
}
