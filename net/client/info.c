/* What a client tells the game. */
#include "net/client/client.h"

const rtk_net_event *rtk_client_events(const rtk_client *client, uint32_t *count) {
    *count = client->events.shown.events.count;
    return client->events.shown.events.items;
}

rtk_seat rtk_client_seat(const rtk_client *client, uint32_t player) {
    return player < client->local.count ? client->local.players[player].seat : RTK_NO_SEAT;
}

rtk_timeline *rtk_client_timeline(const rtk_client *client) {
    return client->timeline;
}

static rtk_phase phase_of(const rtk_client *client) {
    switch (client->progress.stage) {
    case CLIENT_CONNECTING:
        return RTK_PHASE_CONNECTING;
    case CLIENT_ENDED:
        return RTK_PHASE_ENDED;
    case CLIENT_CLOSED:
        return RTK_PHASE_CLOSED;
    default:
        break;
    }
    if (!client->progress.loaded) {
        return RTK_PHASE_LOADING;
    }
    if (!client->match.started) {
        return RTK_PHASE_LOBBY;
    }
    return client_frames(client).present > client->match.first_frame ? RTK_PHASE_PLAYING
                                                                     : RTK_PHASE_COUNTDOWN;
}

static rtk_role role_of(const rtk_client *client) {
    if (client->connection.local) {
        return RTK_ROLE_HOST;
    }
    return client->def.players > 0 ? RTK_ROLE_PLAYER : RTK_ROLE_SPECTATOR;
}

static fix16_t fraction_of(const rtk_client *client) {
    ticks into_frame =
        clock_world_time(&client->clock) + TICK - ticks_from_frame(client_frames(client).present);
    return client_is_over(client) ? fix16_one : (fix16_t)clamp_ticks(into_frame, 0, TICK);
}

static uint32_t countdown_of(const rtk_client *client) {
    const client_clock *clock = &client->clock;
    if (phase_of(client) != RTK_PHASE_COUNTDOWN || !clock->sync.running) {
        return 0;
    }
    ticks left = ticks_from_frame(client->match.first_frame) - clock_world_time(clock);
    return (uint32_t)us_from_ticks(clamp_ticks(left, 0, INT32_MAX), client->welcome.hz);
}

static uint32_t frames_behind(const rtk_client *client) {
    uint64_t hosts = client->schedule.complete;
    uint64_t own = client->download.purpose == TRANSFER_JOIN ? client->download.frame
                                                             : client_frames(client).present;
    return (uint32_t)earlier(hosts - earlier(own, hosts), UINT32_MAX);
}

rtk_client_info rtk_client_get_info(const rtk_client *client) {
    return (rtk_client_info){
        .phase = phase_of(client),
        .reason = client->progress.reason,
        .connected = connection_is_open(&client->connection),
        .role = role_of(client),
        .mode = client->welcome.mode,
        .peer = client->welcome.peer,
        .seats = client->welcome.seats,
        .taken = client->match.taken,
        .ticket = client->welcome.ticket,
        .hz = client->welcome.hz,
        .loaded_bytes =
            (uint32_t)earlier(client->download.bytes.count + client->geometry.loaded, UINT32_MAX),
        .total_bytes =
            (uint32_t)earlier(client->download.size + client->geometry.total, UINT32_MAX),
        .countdown_us = countdown_of(client),
        .fraction = fraction_of(client),
        .input_delay = (fix16_t)clamp_ticks(client->clock.delay, 0, fix16_maximum),
        .steps = client->progress.steps,
        .checked = client->desync.checked,
        .max_prediction = client->def.max_prediction,
        .max_steps = client->def.max_steps,
        .frames_behind = frames_behind(client),
        .awaiting_approval =
            client->progress.stage == CLIENT_CONNECTING && client->connection.answered,
        .successor = first_in_line(&client->search),
        .connection = client->connection.local ? 0 : client->connection.link.connection,
        .reconnecting = client->progress.stage == CLIENT_ADMITTED &&
                        (client->search.active || !client->connection.welcomed),
    };
}

rtk_net_stats rtk_client_get_stats(const rtk_client *client) {
    rtk_net_stats stats = rtk_link_stats(&client->connection.link, client->stats);
    rtk_timeline_stats timeline = rtk_timeline_get_stats(client->timeline);
    stats.rollback = timeline.last_rollback;
    stats.max_rollback = timeline.max_rollback;
    stats.migration_pause_us = client->pause.longest_us;
    const clock_sync *sync = &client->clock.sync;
    if (sync->running) {
        ticks lead = clamp_ticks(sync->position - sync->local - sync->offset, -MAX_LEAD, MAX_LEAD);
        stats.lead_us = (int32_t)us_from_ticks(lead, client->welcome.hz);
    }
    return stats;
}

rtk_status rtk_client_get_desync(const rtk_client *client, rtk_desync *desync) {
    if (client == NULL || desync == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const desync_evidence *evidence = &client->desync.evidence;
    if (evidence->hosts.count == 0) {
        return RTK_NOT_FOUND;
    }
    *desync = (rtk_desync){.frame = evidence->frame,
                           .own = evidence->own.items,
                           .own_size = evidence->own.count,
                           .host = evidence->hosts.items,
                           .host_size = evidence->hosts.count};
    return RTK_OK;
}
