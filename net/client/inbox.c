/* What a client makes of what it receives. A handler gives BAD_MESSAGE to have the message counted
 * as dropped, and any other failure to close the client with that reason. */
#include "net/client/client.h"
#include "net/session/last_inputs.h"
#include "net/transport/transport.h"

#define BAD_MESSAGE RTK_PROTOCOL_VIOLATION

/* Joining and leaving */

void rtk_client_say_hello(rtk_client *client) {
    terms own = rtk_terms_of(&client->def.game, &client->def.sharing);
    if (client->progress.stage != CLIENT_CONNECTING) {
        client->request.ticket = client->welcome.ticket;
    }
    rtk_send_hello(&client->connection.link, &own, &client->request);
}

static rtk_status on_introduce(rtk_client *client, bit_reader *reader) {
    if (!read_exactly(reader) || client->progress.stage == CLIENT_CONNECTING) {
        return BAD_MESSAGE;
    }
    rtk_client_say_hello(client);
    return RTK_OK;
}

static rtk_status on_welcome(rtk_client *client, bit_reader *reader) {
    welcome answer;
    if (!rtk_read_welcome(reader, client->def.game.seats, &answer) ||
        count_seats(answer.seats) != client->def.players) {
        return BAD_MESSAGE;
    }
    return client->progress.stage == CLIENT_CONNECTING ? rtk_client_enter(client, &answer)
                                                       : rtk_client_resume(client, &answer);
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
    if (words.reason == RTK_NOT_CONNECTED) {
        rtk_client_lose_host(client, RTK_HOST_LOST); /* its seats are held */
    } else {
        rtk_client_close(client, &words);
    }
    return RTK_OK;
}

/* Changes of host */

/* A client on the host's own machine will look for the match through the host's transport. */
static void follow_match(rtk_client *client) {
    if (client->connection.local) {
        rtk_link_cut(&client->connection.link);
    } else {
        rtk_client_lose_host(client, RTK_HOST_LOST);
    }
}

static rtk_status on_hand_over(rtk_client *client, bit_reader *reader) {
    if (!read_exactly(reader)) {
        return BAD_MESSAGE;
    }
    client->search.host_left = true;
    client->search.heir = first_in_line(&client->search);
    follow_match(client);
    return RTK_OK;
}

static rtk_status on_moved(rtk_client *client, bit_reader *reader) {
    rtk_host_contact contact;
    rtk_get_contact(reader, &contact);
    if (reader->failed) {
        return BAD_MESSAGE;
    }
    rtk_search_stop(&client->search, &client->def.transport);
    client->search.host.contact = contact;
    follow_match(client);
    return RTK_OK;
}

static rtk_status on_successor(rtk_client *client, bit_reader *reader) {
    return client_may_migrate(client) &&
                   rtk_search_read_successor(&client->search, &client->def.transport, reader)
               ? RTK_OK
               : BAD_MESSAGE;
}

static rtk_status on_inputs(rtk_client *client, bit_reader *reader) {
    return client->remote.started &&
                   rtk_last_inputs_read(&client->remote.log, reader, client_oldest_input(client))
               ? RTK_OK
               : BAD_MESSAGE;
}

static rtk_status on_last_frame(rtk_client *client, bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    if (!read_exactly(reader) || frame < client->schedule.complete) {
        return BAD_MESSAGE;
    }
    client->schedule.complete = frame;
    client->match.final_frame = frame;
    return RTK_OK;
}

/* The answer to a knock that was made while this connection was still a line. */
static rtk_status on_presence(rtk_client *client, bit_reader *reader) {
    (void)client;
    (void)reader;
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
    if (!client->match.announced) {
        client_raise(client,
                     (rtk_net_event){.kind = RTK_NET_STARTED, .seats = seats, .frame = frame});
    }
    client->match.announced = true;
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
    if (client_is_over(client)) {
        rtk_client_send_final(client); /* for a new host */
    }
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
    if (!rtk_chronicle_reserve(&client->story, &client->allocator) ||
        !rtk_blob_append(&action.bytes, &client->allocator, bytes, size)) {
        return RTK_NO_MEMORY;
    }
    rtk_command command = {.seat = action.seat, .size = (uint32_t)size};
    memcpy(command.bytes, bytes, size);
    (void)rtk_chronicle_add_command(&client->story, action.frame, &command);
    return rtk_schedule_add(&client->schedule, action);
}

static rtk_status on_level(rtk_client *client, bit_reader *reader) {
    scheduled_action action = {.frame = get_frame(reader)};
    bool has_level = get_flag(reader);
    if (!read_exactly(reader) || action.frame < client->schedule.complete) {
        return BAD_MESSAGE;
    }
    if (!rtk_chronicle_reserve(&client->story, &client->allocator)) {
        return RTK_NO_MEMORY;
    }
    rtk_chronicle_add_level(&client->story, action.frame,
                            has_level ? rtk_level_name(&client->next_level) : 0);
    action.kind = has_level ? ACTION_CHANGE_LEVEL : ACTION_AWAIT_CHECKPOINT;
    action.bytes = blob_take(&client->next_level);
    client->progress.changing_level |= !has_level;
    return rtk_schedule_add(&client->schedule, action);
}

static rtk_status on_tally(rtk_client *client, bit_reader *reader) {
    match_tally tally = {.levels = get_value(reader, UINT32_MAX)};
    rtk_get_counts(reader, tally.commands, get_seats(reader, client->def.game.seats));
    if (!read_exactly(reader)) {
        return BAD_MESSAGE;
    }
    /* Its point is gone, and with it any comeback that it has made. */
    rtk_search_stop(&client->search, &client->def.transport);
    client->progress.awaiting_checkpoint = true;
    client->progress.changing_level |= tally.levels != client->progress.levels;
    client->progress.levels = tally.levels;
    client->story.entries.count = 0;
    client->story.total = tally;
    return RTK_OK;
}

static void start_afresh(rtk_client *client, uint64_t frame) {
    client->story.first_frame = frame;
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
        !client->connection.link.paused &&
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
    [MESSAGE_GOODBYE] = on_goodbye,   [MESSAGE_WELCOME] = on_welcome,
    [MESSAGE_WAIT] = on_wait,         [MESSAGE_INTRODUCE] = on_introduce,
    [MESSAGE_PRESENCE] = on_presence, [MESSAGE_HAND_OVER] = on_hand_over,
    [MESSAGE_MOVED] = on_moved,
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
    [MESSAGE_TALLY] = on_tally,
    [MESSAGE_PRESENCE] = on_presence,
    [MESSAGE_SUCCESSOR] = on_successor,
    [MESSAGE_INPUTS] = on_inputs,
    [MESSAGE_LAST_FRAME] = on_last_frame,
    [MESSAGE_HAND_OVER] = on_hand_over,
    [MESSAGE_MOVED] = on_moved,
};

rtk_status rtk_client_read_history(rtk_client *client, uint32_t kind, bit_reader *reader) {
    bool is_history = kind == MESSAGE_COMMAND || kind == MESSAGE_LEVEL || kind == MESSAGE_INPUTS ||
                      kind == MESSAGE_LAST_FRAME;
    return is_history ? after_welcome[kind](client, reader) : BAD_MESSAGE;
}

static rtk_status on_message(rtk_client *client, bit_reader *reader) {
    uint32_t kind = rtk_link_open_message(&client->connection.link, reader, client->time.now_us);
    bool welcomed = client->connection.welcomed;
    if (kind >= MESSAGE_BRIEFING && kind <= MESSAGE_BRIEFED && welcomed &&
        client->standby != NULL) {
        return client->standby->read_briefing(client, kind, reader);
    }
    message_handler *const *handlers = welcomed ? after_welcome : before_welcome;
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
    client->progress.stale &= client->connection.link.paused;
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
    if (!client->remote.started || !client->connection.welcomed) {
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

static void on_connection(rtk_client *client, rtk_connection connection) {
    rtk_link_renew(&client->connection.link, &client->def.transport, connection,
                   client->time.now_us);
    client->connection.made = true;
    client->connection.trouble = RTK_OK;
    if (client->progress.stage == CLIENT_CONNECTING) {
        rtk_client_say_hello(client);
    } else {
        rtk_client_come_back(client, connection, false); /* to its own new host */
    }
}

static void on_disconnection(rtk_client *client, const rtk_transport_event *event) {
    bool answered = client->connection.answered;
    rtk_status plain = answered ? RTK_HOST_LOST : RTK_UNREACHABLE;
    rtk_status reason = event->reason != RTK_OK ? event->reason : plain;
    bool hung_up = client->connection.made && event->reason == RTK_OK; /* it may have a successor */
    if (event->retrying) {
        client->connection.trouble = event->reason;
    } else if ((answered && reason != RTK_PROTOCOL_VIOLATION) || hung_up) {
        rtk_client_lose_host(client, reason);
    } else {
        rtk_client_close(client, &(goodbye){.reason = reason});
    }
}

/* Of a connection that is neither the host's nor a line. */
static rtk_status on_stray_event(rtk_client *client, const rtk_transport_event *event) {
    const rtk_transport *transport = &client->def.transport;
    if (transport->redialler == NULL || event->kind == RTK_TRANSPORT_REJECTED) {
        return BAD_MESSAGE;
    }
    bool taken = client->standby != NULL && client->standby->take_event(client, event);
    if (!taken && event->kind == RTK_TRANSPORT_CONNECTED) {
        transport->disconnect(transport->self, event->connection);
    }
    return RTK_OK; /* a connection that has just been closed may still bring something */
}

static rtk_status on_event(rtk_client *client, const rtk_transport_event *event) {
    spare_line *spare = rtk_search_find(&client->search, event);
    if (spare != NULL && !rtk_client_hear_line(client, spare, event)) {
        return RTK_OK;
    }
    bool first = !client->connection.made;
    bool from_host = connection_is_open(&client->connection) &&
                     event->connection == client->connection.link.connection;
    if (event->kind == RTK_TRANSPORT_CONNECTED && first) {
        on_connection(client, event->connection);
        return RTK_OK;
    }
    if (event->kind == RTK_TRANSPORT_DISCONNECTED && (from_host || first)) {
        on_disconnection(client, event);
        return RTK_OK;
    }
    if (!from_host) {
        return on_stray_event(client, event);
    }
    if (event->kind != RTK_TRANSPORT_RECEIVED) {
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
