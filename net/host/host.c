#include "net/host/host.h"

#include "net/client/client.h"
#include "net/transport/transport.h"

enum {
    MAX_SPECTATORS = 1024
};

rtk_host_def rtk_host_defaults(void) {
    return (rtk_host_def){
        .game = rtk_game_defaults(),
        .interest = {.radius = 25 * fix16_one,
                     .hysteresis = 2 * fix16_one,
                     .budget = 30000,
                     .send_rate = 30},
        .max_spectators = 8,
        .countdown_us = 1000000,
        .timeout_us = 15000000,
        .seat_hold_us = 60000000,
        .snapshot_rate = 500000,
        .hash_interval = 8,
        .max_steps = 16,
        .relay_messages = true,
    };
}

static uint32_t open_seats_of(const rtk_host_def *def) {
    return def->open_seats != 0 ? def->open_seats : def->game.seats;
}

static bool is_valid(const rtk_host_def *def) {
    return is_definition(def) && def->world != NULL &&
           (def->transport.poll == NULL || transport_is_valid(&def->transport)) &&
           def->first_frame < FRAME_LIMIT / 2 && def->last_frame <= FRAME_LIMIT &&
           (def->last_frame == 0 || def->last_frame > def->first_frame) &&
           (uint32_t)def->policy <= RTK_POLICY_WAIT && (uint32_t)def->mode <= RTK_MODE_STATE &&
           def->open_seats <= def->game.seats && def->start_players <= open_seats_of(def) &&
           def->max_spectators <= MAX_SPECTATORS && def->timeout_us > 0 && def->snapshot_rate > 0 &&
           def->max_steps > 0 && def->hash_interval > 0 && def->hash_interval <= MAX_HASH_INTERVAL;
}

static rtk_status create_timeline(rtk_host *host) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = host->def.game;
    def.world = host->def.world;
    def.state = host->def.state;
    def.frame = host->def.first_frame;
    def.depth = 0;
    /* The replicator asks the history what each step changed. */
    def.past = (uint32_t)later(host->def.past, host->def.mode == RTK_MODE_STATE);
    return rtk_timeline_create(&def, &host->timeline);
}

static rtk_status set_up(rtk_host *host) {
    const rtk_game *game = &host->def.game;
    host->terms = rtk_terms_of(game, &host->def.sharing);
    host->hz = rtk_world_get_settings(host->def.world).hz;
    host->phase = RTK_PHASE_LOBBY;
    host->frame = host->def.first_frame;
    if (!rtk_log_init(&host->inputs, &host->allocator, open_seats_of(&host->def),
                      (uint32_t)rtk_fields_encoded_size(game->input))) {
        return RTK_NO_MEMORY;
    }
    rtk_log_restart(&host->inputs, host->frame);
    rtk_status status = create_timeline(host);
    if (status == RTK_OK && host->def.mode == RTK_MODE_STATE) {
        status = rtk_replicator_create(&host->def, host->timeline, &host->replicator);
    }
    return status;
}

rtk_status rtk_host_create(const rtk_host_def *def, rtk_host **host) {
    if (!is_valid(def) || host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_status status = rtk_check_rules(&def->game, &def->sharing);
    if (status != RTK_OK) {
        return status;
    }
    rtk_allocator allocator = rtk_world_get_allocator(def->world);
    rtk_host *created = rtk_allocate(&allocator, 1, sizeof *created);
    if (created == NULL) {
        return RTK_NO_MEMORY;
    }
    created->def = *def;
    created->allocator = allocator;
    status = set_up(created);
    if (status != RTK_OK) {
        rtk_host_destroy(created);
        return status;
    }
    *host = created;
    return RTK_OK;
}

void rtk_host_destroy(rtk_host *host) {
    if (host == NULL) {
        return;
    }
    rtk_allocator allocator = host->allocator;
    rtk_roster_close(host);
    transport_flush(&host->def.transport);
    rtk_simnet_destroy(host->loopback);
    rtk_replicator_destroy(host->replicator);
    rtk_timeline_destroy(host->timeline);
    rtk_log_free(&host->inputs, &allocator);
    rtk_blob_free(&host->level, &allocator);
    rtk_events_free(&host->events, &allocator);
    rtk_release(&allocator, host->commands.items);
    rtk_release(&allocator, host);
}

/* Local clients reach the host as any other does, over a perfect network of its own. */
static rtk_status dial_loopback(rtk_host *host, rtk_transport *transport) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.allocator = host->allocator;
    rtk_status status = host->loopback == NULL ? rtk_simnet_create(&def, &host->loopback) : RTK_OK;
    if (status == RTK_OK && host->local_transport.poll == NULL) {
        status = rtk_simnet_listen(host->loopback, &host->local_transport);
    }
    return status == RTK_OK ? rtk_simnet_dial(host->loopback, transport) : status;
}

rtk_status rtk_host_join(rtk_host *host, const rtk_client_def *def, rtk_client **client) {
    if (host == NULL || def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_client_def local = *def;
    local.game = host->def.game;
    local.sharing = host->def.sharing;
    rtk_status status = dial_loopback(host, &local.transport);
    if (status != RTK_OK) {
        return status;
    }
    status = rtk_client_create(&local, client);
    if (status != RTK_OK) {
        rtk_transport_destroy(&local.transport);
        return status;
    }
    (*client)->farthest_trip = &host->farthest_trip;
    return RTK_OK;
}

/* Updating */

static void take_time(rtk_host *host, uint64_t now_us) {
    host->elapsed_us = host->updated ? later(now_us, host->now_us) - host->now_us : 0;
    host->now_us = later(now_us, host->now_us);
    if (!host->updated) {
        /* Calls before the first update had no clock to count from. */
        host->level_deadline_us += now_us;
        host->ended_us = now_us;
        host->updated = true;
    }
    for (uint32_t i = 0; i < host->peers.count; i++) {
        rtk_link_note_pause(&host->peers.items[i]->link, pause_within(host->elapsed_us));
    }
}

static rtk_status serve_client(rtk_host *host, peer *client) {
    rtk_status status = rtk_upload_serve(host, client);
    if (status == RTK_OK && client->sender != NULL && client->wants == TRANSFER_NONE &&
        client->upload.purpose == TRANSFER_NONE) {
        status = rtk_sender_send(client->sender, host->now_us);
    }
    rtk_relay_send(host, client);
    if (client->seats != 0 && !client->local) {
        ticks trip = ticks_from_us(client->link.round_trip_us / 2, host->hz);
        host->farthest_trip = trip > host->farthest_trip ? trip : host->farthest_trip;
    }
    return status;
}

static rtk_status serve_clients(rtk_host *host) {
    rtk_status status = RTK_OK;
    host->farthest_trip = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (is_member(host->peers.items[i])) {
            status = first_failure(status, serve_client(host, host->peers.items[i]));
        }
    }
    return status;
}

static void start_when_full(rtk_host *host) {
    if (host->phase == RTK_PHASE_LOBBY && host->def.start_players > 0 &&
        count_seats(rtk_roster_seats(host, true)) >= host->def.start_players) {
        (void)rtk_host_start(host);
    }
}

static void end_when_all_have(rtk_host *host) {
    bool waiting = false;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        waiting |= is_member(host->peers.items[i]) && !host->peers.items[i]->finished;
    }
    if (host->phase == RTK_PHASE_ENDING &&
        (!waiting || host->now_us - host->ended_us > host->def.timeout_us)) {
        host->phase = RTK_PHASE_ENDED;
        host_raise(host, (rtk_net_event){.kind = RTK_NET_ENDED, .frame = host->frame});
    }
}

rtk_status rtk_host_update(rtk_host *host, uint64_t now_us) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_events_begin(&host->events);
    take_time(host, now_us);
    rtk_confirm_run_clock(host);
    rtk_inbox_receive(host, &host->def.transport);
    rtk_inbox_receive(host, &host->local_transport);
    rtk_roster_sweep(host);
    start_when_full(host);
    rtk_status status = rtk_upload_switch_level(host);
    status = first_failure(status, rtk_confirm_frames(host));
    status = first_failure(status, serve_clients(host));
    end_when_all_have(host);
    transport_flush(&host->def.transport);
    return first_failure(status, rtk_events_end(&host->events));
}

/* The game's requests */

static peer *find_member(const rtk_host *host, rtk_peer id) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (is_member(host->peers.items[i]) && host->peers.items[i]->id == id) {
            return host->peers.items[i];
        }
    }
    return NULL;
}

rtk_status rtk_host_kick(rtk_host *host, rtk_peer id) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    peer *client = find_member(host, id);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    rtk_roster_remove(host, client, RTK_KICKED);
    return RTK_OK;
}

rtk_status rtk_host_send_command(rtk_host *host, const void *bytes, size_t size) {
    rtk_status status = check_payload(host, bytes, size, RTK_MAX_COMMAND_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (host->own_waiting_commands == RTK_MAX_WAITING_COMMANDS) {
        return RTK_LIMIT_REACHED;
    }
    status = rtk_confirm_queue(host, 0, RTK_NO_SEAT, bytes, size);
    host->own_waiting_commands += status == RTK_OK;
    return status;
}

rtk_status rtk_host_send_message(rtk_host *host, rtk_peer id, const void *bytes, size_t size) {
    rtk_status status = check_payload(host, bytes, size, RTK_MAX_MESSAGE_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    packet message;
    rtk_begin_message(MESSAGE_CHAT, &message);
    put_value(&message.bits, 0);
    put_rest(&message.bits, bytes, size);
    if (id == 0) {
        rtk_roster_broadcast(host, &message, NULL);
        return RTK_OK;
    }
    peer *client = find_member(host, id);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    rtk_link_send_message(&client->link, &message);
    return RTK_OK;
}

rtk_status rtk_host_set_always_relevant(rtk_host *host, rtk_id body, bool always) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    return host->replicator != NULL
               ? rtk_replicator_set_always_relevant(host->replicator, body, always)
               : RTK_OK;
}

const rtk_net_event *rtk_host_events(const rtk_host *host, uint32_t *count) {
    *count = host->events.shown;
    return host->events.events.items;
}

rtk_timeline *rtk_host_timeline(const rtk_host *host) {
    return host->timeline;
}

rtk_host_info rtk_host_get_info(const rtk_host *host) {
    return (rtk_host_info){.phase = host->phase,
                           .taken = rtk_roster_seats(host, false),
                           .ready = rtk_roster_seats(host, true),
                           .frame = host->frame,
                           .dropped_packets = host->dropped_packets,
                           .checked = host->checked,
                           .replacing = host->level.count > 0};
}

uint32_t rtk_host_peers(const rtk_host *host, rtk_peer_info *peers, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < host->peers.count; i++) {
        const peer *client = host->peers.items[i];
        if (is_member(client) && count++ < capacity) {
            peers[count - 1] =
                (rtk_peer_info){.peer = client->id,
                                .seats = client->seats,
                                .local = client->local,
                                .ready = client->ready,
                                .bodies = rtk_sender_bodies(client->sender),
                                .checked = client->final,
                                .stats = rtk_link_stats(&client->link, client->stats)};
        }
    }
    return count;
}
