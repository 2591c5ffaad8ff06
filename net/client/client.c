#include "net/client/client.h"

#include <retick/fixed.h>

#include "net/session/slots.h"
#include "net/session/throttle.h"
#include "net/transport/transport.h"

rtk_client_def rtk_client_defaults(void) {
    return (rtk_client_def){
        .game = rtk_game_defaults(),
        .world = rtk_world_defaults(),
        .players = 1,
        .max_prediction = 32,
        .max_steps = 48,
        .connect_timeout_us = 4500000,
        .timeout_us = 10000000,
        .max_snapshot_bytes = 256U << 20,
        .tolerance = {.distance = RTK_MILLI(10),
                      .angle = RTK_MILLI(20),
                      .speed = RTK_MILLI(20),
                      .spin = RTK_MILLI(50)},
    };
}

static bool is_input_delay(int32_t delay) {
    return delay >= RTK_DELAY_MATCHING && delay <= RTK_MAX_INPUT_DELAY;
}

static bool is_valid(const rtk_client_def *def) {
    return is_definition(def) && transport_is_valid(&def->transport) &&
           def->players <= def->game.seats && is_input_delay(def->input_delay) &&
           def->max_prediction > 0 && def->max_prediction <= RTK_MAX_PREDICTION &&
           def->max_steps >= 2 && def->tolerance.distance >= 0 && def->tolerance.angle >= 0 &&
           def->tolerance.speed >= 0 && def->tolerance.spin >= 0;
}

static void shift_body(rtk_world *world, rtk_id body, rtk_vec3 shift) {
    rtk_body_state state;
    if (rtk_body_get_state(world, body, &state) == RTK_OK) {
        state.center.x += rtk_fine_from_fix16(shift.x);
        state.center.y += rtk_fine_from_fix16(shift.y);
        state.center.z += rtk_fine_from_fix16(shift.z);
        (void)rtk_body_set_state(world, body, &state);
    }
}

static void edit_frame(rtk_world *world, void *state, uint64_t frame, void *user) {
    (void)state;
    const rtk_client *client = user;
    if (client->receiver != NULL) {
        rtk_receiver_edit(client->receiver, frame);
    }
    if (client->corrupt_body != 0 && client->corrupt_frame == frame) {
        shift_body(world, client->corrupt_body, client->corrupt_shift);
    }
}

static rtk_status create_timeline(rtk_client *client) {
    rtk_status status = rtk_world_create(&client->def.world, &client->world);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = client->def.game;
    def.world = client->world;
    def.state = def.game.state != NULL ? client->state : NULL;
    def.depth = client->def.max_prediction;
    def.past = client->def.past;
    def.edit = edit_frame;
    def.edit_user = client;
    return status == RTK_OK ? rtk_timeline_create(&def, &client->timeline) : status;
}

static rtk_status set_up(rtk_client *client) {
    const rtk_client_def *def = &client->def;
    const rtk_allocator *allocator = &client->allocator;
    uint32_t input_size = (uint32_t)rtk_fields_encoded_size(def->game.input);
    uint32_t streams = (uint32_t)later(def->players, 1);
    client->state = rtk_allocate(allocator, struct_size(def->game.state) + 1, 1);
    client->players = rtk_allocate(allocator, streams, sizeof *client->players);
    if (client->state == NULL || client->players == NULL ||
        !rtk_log_init(&client->relayed, allocator, def->game.seats, input_size) ||
        !rtk_log_init(&client->own, allocator, streams, input_size)) {
        return RTK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < def->players; i++) {
        client->players[i] = (local_player){.seat = RTK_NO_SEAT, .next = {1}};
    }
    client->predicting = true;
    client->last_frame = NO_FRAME;
    return rtk_inputs_per_packet(&client->own) > 0 ? create_timeline(client)
                                                   : RTK_MESSAGE_TOO_LARGE;
}

rtk_status rtk_client_create(const rtk_client_def *def, rtk_client **client) {
    if (!is_valid(def) || client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_status status = rtk_check_rules(&def->game, &def->sharing);
    if (status != RTK_OK) {
        return status;
    }
    rtk_client *created = rtk_allocate(&def->world.allocator, 1, sizeof *created);
    if (created == NULL) {
        return RTK_NO_MEMORY;
    }
    created->def = *def;
    created->allocator = def->world.allocator;
    status = set_up(created);
    if (status != RTK_OK) {
        rtk_client_destroy(created);
        return status;
    }
    *client = created;
    return RTK_OK;
}

void rtk_client_close(rtk_client *client, rtk_status reason) {
    const rtk_transport *transport = &client->def.transport;
    if (client->link.connection != 0 && !client->hung_up) {
        transport->disconnect(transport->self, client->link.connection);
    }
    client->hung_up = true;
    if (!client_is_over(client) && client->timeline != NULL) {
        uint64_t confirmed = client_frames(client).confirmed;
        (void)rtk_timeline_rewind(client->timeline, confirmed);
        client->info.phase = RTK_PHASE_CLOSED;
        client->info.reason = reason;
        client_raise(client,
                     (rtk_net_event){.kind = RTK_NET_CLOSED, .reason = reason, .frame = confirmed});
    }
}

void rtk_client_leave(rtk_client *client) {
    if (client == NULL || client->hung_up) {
        return;
    }
    if (client->link.connection != 0) {
        packet message;
        rtk_begin_message(MESSAGE_GOODBYE, &message);
        put_value(&message.bits, RTK_OK);
        rtk_link_send_message(&client->link, &message);
    }
    rtk_client_close(client, RTK_OK);
    transport_flush(&client->def.transport);
}

void rtk_client_destroy(rtk_client *client) {
    if (client == NULL) {
        return;
    }
    rtk_allocator allocator = client->allocator;
    rtk_client_leave(client);
    if (client->farthest_trip != NULL) {
        rtk_transport_destroy(&client->def.transport);
    }
    rtk_receiver_destroy(client->receiver);
    rtk_timeline_destroy(client->timeline);
    rtk_world_destroy(client->world);
    rtk_orders_clear(client);
    rtk_release(&allocator, client->orders.items);
    rtk_blob_free(&client->download.bytes, &allocator);
    rtk_blob_free(&client->level, &allocator);
    rtk_blob_free(&client->desync_own, &allocator);
    rtk_blob_free(&client->desync_hosts, &allocator);
    rtk_log_free(&client->relayed, &allocator);
    rtk_log_free(&client->own, &allocator);
    rtk_events_free(&client->events, &allocator);
    rtk_release(&allocator, client->players);
    rtk_release(&allocator, client->state);
    rtk_release(&allocator, client);
}

/* Updating */

static void take_time(rtk_client *client, uint64_t now_us) {
    now_us = later(now_us, client->now_us);
    uint64_t elapsed_us = now_us - client->now_us;
    uint64_t paused_us = client->updated ? pause_within(elapsed_us) : elapsed_us;
    rtk_link_note_pause(&client->link, paused_us);
    client->asking_since_us += paused_us;
    client->now_us = now_us;
    client->updated = true;
}

static void check_timeouts(rtk_client *client) {
    if (client->farthest_trip != NULL || client->hung_up) {
        return;
    }
    if (client->info.phase == RTK_PHASE_CONNECTING) {
        if (client->now_us - client->asking_since_us > client->def.connect_timeout_us) {
            rtk_client_close(client, RTK_UNREACHABLE);
        }
    } else if (client->link.broken ||
               client->now_us - client->link.heard_us > client->def.timeout_us) {
        rtk_client_close(client, RTK_HOST_LOST);
    }
}

static rtk_status play(rtk_client *client) {
    rtk_follow_clock(client);
    rtk_inputs_sample(client);
    /* The input leaves before the slow work of simulating it. */
    rtk_inputs_send(client);
    transport_flush(&client->def.transport);
    return client_is_over(client) ? RTK_OK : rtk_follow_match(client);
}

rtk_status rtk_client_update(rtk_client *client, uint64_t now_us) {
    if (client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_events_begin(&client->events);
    client->info.steps = 0;
    take_time(client, now_us);
    rtk_client_receive(client);
    check_timeouts(client);
    rtk_status status =
        client->hung_up || client->info.phase == RTK_PHASE_CONNECTING ? RTK_OK : play(client);
    transport_flush(&client->def.transport);
    return first_failure(status, rtk_events_end(&client->events));
}

/* The game's requests */

rtk_status rtk_client_set_input(rtk_client *client, uint32_t player, const void *input) {
    if (client == NULL || input == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (player >= client->def.players) {
        return RTK_UNKNOWN_SEAT;
    }
    slot_from_input(&client->def.game, input, client->players[player].next);
    return RTK_OK;
}

static rtk_status check_sendable(const rtk_client *client, const void *bytes, size_t size,
                                 size_t limit) {
    rtk_status status = check_payload(client, bytes, size, limit);
    if (status == RTK_OK && (client->hung_up || client->info.phase == RTK_PHASE_CONNECTING)) {
        return RTK_NOT_CONNECTED;
    }
    return status;
}

static rtk_status send_bytes(rtk_client *client, message_kind kind, uint32_t seat,
                             const void *bytes, size_t size) {
    if (!client_may_send(&client->throttle_us, client->now_us)) {
        return RTK_LIMIT_REACHED;
    }
    packet message;
    rtk_begin_message(kind, &message);
    put_value(&message.bits, seat);
    put_rest(&message.bits, bytes, size);
    rtk_link_send_message(&client->link, &message);
    return RTK_OK;
}

rtk_status rtk_client_send_command(rtk_client *client, uint32_t player, const void *bytes,
                                   size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_COMMAND_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (player >= client->def.players) {
        return RTK_UNKNOWN_SEAT;
    }
    if (client->waiting_commands == RTK_MAX_WAITING_COMMANDS) {
        return RTK_LIMIT_REACHED;
    }
    status =
        send_bytes(client, MESSAGE_PROPOSAL, (uint32_t)client->players[player].seat, bytes, size);
    client->waiting_commands += status == RTK_OK;
    return status;
}

rtk_status rtk_client_send_message(rtk_client *client, const void *bytes, size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_MESSAGE_SIZE);
    return status == RTK_OK ? send_bytes(client, MESSAGE_CHAT, 0, bytes, size) : status;
}

rtk_status rtk_client_set_input_delay(rtk_client *client, int32_t input_delay) {
    if (client == NULL || !is_input_delay(input_delay)) {
        return RTK_BAD_ARGUMENT;
    }
    client->def.input_delay = input_delay;
    return RTK_OK;
}

void rtk_client_set_prediction(rtk_client *client, bool predict) {
    client->delay_changed |= predict != client->predicting;
    client->predicting = predict;
}

rtk_status rtk_client_corrupt(rtk_client *client, rtk_id body, rtk_vec3 shift) {
    if (client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (!rtk_body_exists(client->world, body)) {
        return RTK_UNKNOWN_BODY;
    }
    client->corrupt_body = body;
    client->corrupt_shift = shift;
    client->corrupt_frame = client_frames(client).present;
    return RTK_OK;
}

/* What the game may ask */

const rtk_net_event *rtk_client_events(const rtk_client *client, uint32_t *count) {
    *count = client->events.shown;
    return client->events.events.items;
}

rtk_seat rtk_client_seat(const rtk_client *client, uint32_t player) {
    return player < client->def.players ? client->players[player].seat : RTK_NO_SEAT;
}

rtk_timeline *rtk_client_timeline(const rtk_client *client) {
    return client->timeline;
}

static rtk_phase phase_of(const rtk_client *client) {
    if (client->info.phase != RTK_PHASE_LOADING || !client->loaded) {
        return client->info.phase;
    }
    if (!client->started) {
        return RTK_PHASE_LOBBY;
    }
    return client_frames(client).present > client->first_frame ? RTK_PHASE_PLAYING
                                                               : RTK_PHASE_COUNTDOWN;
}

rtk_client_info rtk_client_get_info(const rtk_client *client) {
    rtk_client_info info = client->info;
    ticks position = client->pace.position - client->delay;
    info.phase = phase_of(client);
    info.connected = client->link.connection != 0 && !client->hung_up;
    info.role = client->def.players > 0 ? RTK_ROLE_PLAYER : RTK_ROLE_SPECTATOR;
    if (client->farthest_trip != NULL) {
        info.role = RTK_ROLE_HOST;
    }
    info.loaded_bytes = client->download.bytes.count;
    info.total_bytes = client->download.size;
    info.input_delay = (fix16_t)clamp_ticks(client->delay, 0, fix16_maximum);
    ticks into_frame = position + TICK - ticks_from_frame(client_frames(client).present);
    info.fraction = client_is_over(client) ? fix16_one : (fix16_t)clamp_ticks(into_frame, 0, TICK);
    if (info.phase == RTK_PHASE_COUNTDOWN && client->pace.running) {
        ticks left = clamp_ticks(ticks_from_frame(client->first_frame) - position, 0, INT32_MAX);
        info.countdown_us = (uint32_t)us_from_ticks(left, info.hz);
    }
    return info;
}

rtk_net_stats rtk_client_get_stats(const rtk_client *client) {
    rtk_net_stats stats = rtk_link_stats(&client->link, client->stats);
    rtk_timeline_stats timeline = rtk_timeline_get_stats(client->timeline);
    stats.rollback = timeline.last_rollback;
    stats.max_rollback = timeline.max_rollback;
    const pace *clock = &client->pace;
    if (clock->running) {
        ticks lead = clock->position - clock->local - clock->offset;
        stats.lead_us =
            (int32_t)us_from_ticks(clamp_ticks(lead, -MAX_LEAD, MAX_LEAD), client->info.hz);
    }
    return stats;
}

rtk_status rtk_client_get_desync(const rtk_client *client, rtk_desync *desync) {
    if (client == NULL || desync == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (client->desync_hosts.count == 0) {
        return RTK_NOT_FOUND;
    }
    *desync = (rtk_desync){.frame = client->desync_frame,
                           .own = client->desync_own.items,
                           .own_size = client->desync_own.count,
                           .host = client->desync_hosts.items,
                           .host_size = client->desync_hosts.count};
    return RTK_OK;
}
