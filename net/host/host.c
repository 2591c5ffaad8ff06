/* A host's life: its creation, its updates and its end. */
#include "net/host/host.h"

#include <retick/baked.h>

#include "net/client/client.h"
#include "net/transport/transport.h"

enum {
    SPARE_PENDING = 128, /* connections that have yet to say hello, beyond those that would fit */
    BASE_MAX_STEPS = 16,
    USUAL_TAKEOVER_US = 1250000, /* so that a host which is updated once a second stays one */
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
        .relay_messages = true,
        .approval_timeout_us = 30000000,
        .max_requests = MAX_SPECTATORS,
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
           (!def->approve_joins || (def->approval_timeout_us > 0 && def->max_requests > 0)) &&
           def->hash_interval > 0 && def->hash_interval <= MAX_HASH_INTERVAL;
}

static bool can_migrate(const rtk_host_def *def) {
    return def->mode == RTK_MODE_INPUTS && transport_can_stand_by(&def->transport);
}

static rtk_status create_timeline(rtk_host *host) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = host->def.game;
    def.world = host->def.world;
    def.state = host->def.state;
    def.frame = host->def.first_frame;
    def.depth = 0;
    def.past = host->def.past;
    return rtk_timeline_create(&def, &host->timeline);
}

/* A local client shares the host's geometry, and so downloads none. */
static rtk_status lend_geometry(const void *context, rtk_content_name name, const rtk_baked **found,
                                rtk_error *error) {
    (void)error;
    const rtk_host *host = context;
    *found = rtk_world_find_baked(host->def.world, name);
    if (*found == NULL && host->level.bytes != NULL) {
        *found = rtk_baked_set_find(&host->level.bytes->geometry, name);
    }
    rtk_baked_retain(*found);
    return RTK_OK;
}

static rtk_status set_up(rtk_host *host) {
    const rtk_game *game = &host->def.game;
    host->roster.allocator = &host->allocator;
    host->terms = rtk_terms_of(game, &host->def.sharing);
    host->hz = rtk_world_get_settings(host->def.world).hz;
    host->roster.max_pending = SPARE_PENDING + game->seats + host->def.max_spectators;
    if (host->def.max_steps == 0) {
        host->def.max_steps = frames_at(host->hz, BASE_MAX_STEPS);
    }
    if (host->def.takeover_us == 0) {
        host->def.takeover_us = USUAL_TAKEOVER_US;
    }
    host->loopback.ties.geometry = (geometry_source){lend_geometry, host};
    host->story.first_frame = host->def.first_frame;
    host->progress.phase = RTK_PHASE_LOBBY;
    host->progress.frame = host->def.first_frame;
    if (!rtk_log_init(&host->seats.inputs, &host->allocator, open_seats_of(&host->def),
                      (uint32_t)rtk_fields_encoded_size(game->input))) {
        return RTK_NO_MEMORY;
    }
    rtk_log_restart(&host->seats.inputs, host->progress.frame);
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
    if (def->migrate && !can_migrate(def)) {
        return RTK_CANNOT_MIGRATE;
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
        rtk_host_discard(created);
        return status;
    }
    *host = created;
    return RTK_OK;
}

void rtk_host_close(rtk_host *host) {
    if (host->progress.phase != RTK_PHASE_CLOSED) {
        rtk_rivals_close(&host->rivals, &host->def.transport);
        rtk_host_hand_over(host);
        rtk_roster_close(&host->roster);
        transport_flush(&host->def.transport);
        host->progress.phase = RTK_PHASE_CLOSED;
    }
}

void rtk_host_discard(rtk_host *host) {
    rtk_allocator allocator = host->allocator;
    rtk_roster_close(&host->roster);
    rtk_simnet_destroy(host->loopback.network);
    rtk_replicator_destroy(host->replicator);
    rtk_timeline_destroy(host->timeline);
    rtk_log_free(&host->seats.inputs, &allocator);
    rtk_blob_let_go(&host->level.bytes, &allocator);
    rtk_blob_let_go(&host->checkpoint.bytes, &allocator);
    rtk_events_free(&host->events, &allocator);
    RELEASE_ALL(&allocator, (void *)host->roster.peers.items, host->commands.waiting.items,
                host->story.entries.items, host);
}

void rtk_host_destroy(rtk_host *host) {
    if (host != NULL) {
        rtk_host_close(host);
        rtk_host_discard(host);
    }
}

rtk_status rtk_host_dial_loopback(rtk_host *host, rtk_transport *transport) {
    loopback *local = &host->loopback;
    rtk_simnet_def def = rtk_simnet_defaults();
    def.allocator = host->allocator;
    rtk_status status = local->network == NULL ? rtk_simnet_create(&def, &local->network) : RTK_OK;
    if (status == RTK_OK && local->transport.poll == NULL) {
        status = rtk_simnet_listen(local->network, &local->transport);
    }
    return status == RTK_OK ? rtk_simnet_dial(local->network, transport) : status;
}

rtk_status rtk_host_join(rtk_host *host, const rtk_client_def *def, rtk_client **client) {
    if (host == NULL || def == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (host->progress.phase == RTK_PHASE_CLOSED) {
        return RTK_BAD_STATE;
    }
    rtk_client_def local = *def;
    local.game = host->def.game;
    local.sharing = host->def.sharing;
    rtk_status status = rtk_host_dial_loopback(host, &local.transport);
    if (status != RTK_OK) {
        return status;
    }
    status = rtk_client_create(&local, client);
    if (status != RTK_OK) {
        rtk_transport_destroy(&local.transport);
        return status;
    }
    rtk_client_tie(*client, &host->loopback.ties);
    return RTK_OK;
}

/* Updating */

static void take_time(rtk_host *host, uint64_t now_us) {
    take_update_time(&host->time, now_us);
    for (uint32_t i = 0; i < host->roster.peers.count; i++) {
        rtk_link_note_pause(&host->roster.peers.items[i]->link, host->time.paused_us);
    }
}

static ticks farthest_trip(const roster *all, uint32_t hz) {
    uint64_t round_trip_us = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        if (client->seats != 0 && !client->local) {
            round_trip_us = later(round_trip_us, client->link.round_trip_us);
        }
    }
    return ticks_from_us(round_trip_us / 2, hz);
}

static rtk_status run(rtk_host *host) {
    rtk_host_run_clock(host);
    rtk_host_receive(host, &host->def.transport);
    rtk_host_receive(host, &host->loopback.transport);
    rtk_host_sweep(host);
    rtk_host_start_when_full(host);
    rtk_status status = rtk_host_change_level(host);
    status = first_failure(status, rtk_host_confirm_frames(host));
    rtk_host_expire_checkpoint(host);
    status = first_failure(status, rtk_host_send(host));
    rtk_host_review_succession(host);
    host->loopback.ties.farthest_trip = farthest_trip(&host->roster, host->hz);
    rtk_host_end_when_all_have(host);
    rtk_host_step_down_if_due(host);
    transport_flush(&host->def.transport);
    return status;
}

rtk_status rtk_host_update(rtk_host *host, uint64_t now_us) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    take_time(host, now_us);
    rtk_status status = host->progress.phase != RTK_PHASE_CLOSED ? run(host) : RTK_OK;
    return first_failure(status, rtk_events_show(&host->events));
}
