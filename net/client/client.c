/* A client's life: its creation, its updates and its end. */
#include "net/client/client.h"

#include <retick/fixed.h>

#include "net/transport/transport.h"

/* In frames, at BASE_HZ. */
enum {
    BASE_MAX_PREDICTION = 32,
    BASE_MAX_STEPS = 48,
    CAUGHT_UP_FRAMES = 8, /* how close a joiner must be to the present before it takes part */
};

rtk_client_def rtk_client_defaults(void) {
    return (rtk_client_def){
        .game = rtk_game_defaults(),
        .world = rtk_world_defaults(),
        .players = 1,
        .connect_timeout_us = 4500000,
        .timeout_us = 10000000,
        .max_snapshot_bytes = 256U << 20,
        .tolerance = {.distance = RTK_MILLI(10),
                      .angle = RTK_MILLI(20),
                      .speed = RTK_MILLI(20),
                      .spin = RTK_MILLI(50)},
    };
}

static bool is_valid(const rtk_client_def *def) {
    return is_definition(def) && transport_is_valid(&def->transport) &&
           def->players <= def->game.seats && is_input_delay(def->input_delay) &&
           def->max_prediction <= RTK_MAX_PREDICTION && def->max_steps != 1 &&
           def->tolerance.distance >= 0 && def->tolerance.angle >= 0 && def->tolerance.speed >= 0 &&
           def->tolerance.spin >= 0;
}

static void edit_frame(rtk_world *world, void *state, uint64_t frame, void *user) {
    (void)state;
    const rtk_client *client = user;
    if (client->receiver != NULL) {
        rtk_receiver_edit(client->receiver, frame);
    }
    rtk_fault_apply(&client->fault, world, frame);
}

static rtk_status create_timeline(rtk_client *client) {
    rtk_status status = rtk_world_create(&client->def.world, &client->world);
    client->geometry.world = client->world;
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = client->def.game;
    def.world = client->world;
    def.state = def.game.state != NULL ? client->state : NULL;
    def.depth = client->def.max_prediction != 0 ? client->def.max_prediction : RTK_MAX_PREDICTION;
    def.past = client->def.past;
    def.edit = edit_frame;
    def.edit_user = client;
    return status == RTK_OK ? rtk_timeline_create(&def, &client->timeline) : status;
}

static rtk_status set_up(rtk_client *client) {
    const rtk_client_def *def = &client->def;
    const rtk_allocator *allocator = &client->allocator;
    client->request.players = def->players;
    client->request.ticket = def->ticket;
    client->match.last_frame = NO_FRAME;
    client->match.final_frame = NO_FRAME;
    client->clock = (client_clock){.input_delay = def->input_delay, .predicts = def->players > 0};
    client->schedule = (schedule){.allocator = allocator, .byte_limit = def->max_snapshot_bytes};
    client->state = rtk_allocate(allocator, struct_size(def->game.state) + 1, 1);
    if (client->state == NULL || !rtk_local_inputs_init(&client->local, def) ||
        !rtk_log_init(&client->remote.log, allocator, def->game.seats,
                      (uint32_t)rtk_fields_encoded_size(def->game.input))) {
        return RTK_NO_MEMORY;
    }
    return rtk_outbox_can_carry(&client->local.log) ? create_timeline(client)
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
    created->geometry = (geometry_cache){.def = &created->def, .link = &created->connection.link};
    status = set_up(created);
    if (status != RTK_OK) {
        rtk_client_destroy(created);
        return status;
    }
    *client = created;
    return RTK_OK;
}

static void settle_defaults(rtk_client_def *def, uint32_t hz) {
    if (def->max_prediction == 0) {
        def->max_prediction = frames_at(hz, BASE_MAX_PREDICTION);
    }
    if (def->max_steps == 0) {
        def->max_steps = frames_at(hz, BASE_MAX_STEPS);
    }
}

rtk_status rtk_client_enter(rtk_client *client, const welcome *answer) {
    settle_defaults(&client->def, answer->hz);
    client->welcome = *answer;
    client->connection.answered = true;
    client->connection.welcomed = true;
    rtk_own_commands_take_welcome(&client->commands, &client->story.total, answer);
    memcpy(client->story.total.commands, answer->commands, sizeof answer->commands);
    client->progress.stage = CLIENT_ADMITTED;
    client->match.last_frame = answer->last_frame != 0 ? answer->last_frame : NO_FRAME;
    client->clock.sync.hz = answer->hz;
    client->remote.log.seats = answer->open_seats;
    client->desync.interval = answer->hash_interval;
    rtk_local_inputs_seat(&client->local, answer->seats);
    client_raise(client, (rtk_net_event){.kind = RTK_NET_ADMITTED, .seats = answer->seats});
    if (!rtk_log_reserve(&client->remote.log, &client->allocator, log_frames_at(answer->hz))) {
        return RTK_NO_MEMORY;
    }
    if (answer->mode == RTK_MODE_STATE) {
        return rtk_receiver_create(&client->def, client->timeline, answer->seats, answer->hz,
                                   &client->events, rtk_source_of_cache(&client->geometry),
                                   &client->receiver);
    }
    return RTK_OK;
}

void rtk_client_close(rtk_client *client, const goodbye *words) {
    rtk_connection_close(&client->connection);
    rtk_search_stop(&client->search, &client->def.transport);
    if (!client_is_over(client) && client->timeline != NULL) {
        uint64_t confirmed = client_frames(client).confirmed;
        (void)rtk_timeline_finish(client->timeline);
        client->progress.stage = CLIENT_CLOSED;
        client->progress.reason = words->reason;
        client_raise(client, (rtk_net_event){.kind = RTK_NET_CLOSED,
                                             .reason = words->reason,
                                             .frame = confirmed,
                                             .size = words->size,
                                             .bytes = words->bytes});
    }
}

void rtk_client_give_up(rtk_client *client, rtk_status reason) {
    goodbye words = {.reason = reason};
    if (connection_is_open(&client->connection)) {
        rtk_send_goodbye(&client->connection.link, &words);
    }
    rtk_client_close(client, &words);
}

void rtk_client_leave(rtk_client *client) {
    if (client == NULL) {
        return;
    }
    bool was_open = !client->connection.closed;
    if (was_open) {
        rtk_client_give_up(client, RTK_OK);
    }
    if (client->standby != NULL) {
        client->standby->leave(client);
    }
    if (was_open) {
        transport_flush(&client->def.transport);
    }
}

void rtk_client_destroy(rtk_client *client) {
    if (client == NULL) {
        return;
    }
    rtk_allocator allocator = client->allocator;
    rtk_client_leave(client);
    if (client->connection.local) {
        rtk_transport_destroy(&client->def.transport);
        rtk_client_tie(client, NULL);
    }
    if (client->standby != NULL) {
        client->standby->destroy(client);
    }
    rtk_receiver_destroy(client->receiver);
    rtk_timeline_destroy(client->timeline);
    rtk_world_destroy(client->world);
    rtk_schedule_free(&client->schedule);
    rtk_blob_free(&client->download.bytes, &allocator);
    rtk_blob_free(&client->next_level, &allocator);
    rtk_cache_release(&client->geometry);
    rtk_desync_free(&client->desync, &allocator);
    rtk_log_free(&client->remote.log, &allocator);
    rtk_local_inputs_free(&client->local, &allocator);
    rtk_events_free(&client->events, &allocator);
    RELEASE_ALL(&allocator, client->story.entries.items, client->commands.kept.items, client->state,
                client);
}

/* Updating */

static bool is_caught_up(const rtk_client *client) {
    rtk_timeline_frames frames = client_frames(client);
    bool near =
        client->clock.sync.running &&
        frames.present + frames_at(client->welcome.hz, CAUGHT_UP_FRAMES) >= client->clock.due;
    return client->progress.loaded && !client->progress.awaiting_checkpoint &&
           (near || frames.confirmed >= client->schedule.complete);
}

static bool may_take_part(const rtk_client *client) {
    bool awaited = (client->match.starters & client->welcome.seats) != 0;
    return client->progress.loaded && (awaited || !client->progress.catching_up);
}

/* Inputs that are taken during a change of host would hold up those that the player gives after. */
static uint64_t frames_to_sample_ahead(const rtk_client *client) {
    return client_may_migrate(client) && client_silence_us(client) > PAUSE_US
               ? frames_due(client->clock.delay)
               : frames_at(client->welcome.hz, RTK_MAX_INPUT_DELAY);
}

/* Returns how many inputs it took. */
static uint32_t sample_inputs(rtk_client *client) {
    const clock_sync *sync = &client->clock.sync;
    client->local.taking_part |= sync->running && may_take_part(client);
    if (!client->local.taking_part) {
        return 0;
    }
    const input_log *final = &client->remote.log;
    uint64_t reach =
        rtk_log_complete(final) + client->def.max_prediction + frames_to_sample_ahead(client);
    uint64_t due = earlier(earlier(frames_due(sync->position), reach), client->match.last_frame);
    return rtk_local_inputs_sample(&client->local, &client->def, final, due);
}

static void send_tick(rtk_client *client, bool has_new_input) {
    uint64_t now_us = client->time.now_us;
    if (!client->remote.started || !client->connection.welcomed ||
        !rtk_outbox_take_turn(&client->outbox, ticks_from_us(now_us, client->welcome.hz),
                              client->local.taking_part, has_new_input)) {
        return;
    }
    rtk_timeline_stats stats = rtk_timeline_get_stats(client->timeline);
    tick_contents contents = {.header = {.complete = rtk_log_complete(&client->remote.log),
                                         .has_scheduled = client->schedule.ack_wanted,
                                         .scheduled = client->schedule.received,
                                         .rollback = stats.last_rollback,
                                         .max_rollback = stats.max_rollback},
                              .receiver = client->receiver,
                              .inputs = &client->local,
                              .final = &client->remote.log,
                              .loss = client->clock.loss_to_host};
    rtk_outbox_send(&client->outbox, &contents, &client->connection.link, now_us);
}

/* However long a checkpoint takes to arrive, the inputs since its frame are kept. */
static rtk_status keep_inputs(rtk_client *client) {
    bool kept = !download_is_checkpoint(&client->download) ||
                rtk_remote_inputs_make_room(
                    &client->remote, &client->allocator, client_oldest_input(client),
                    log_frames_at(client->welcome.hz) / 2, client->def.max_snapshot_bytes);
    return kept ? RTK_OK : RTK_NO_MEMORY;
}

/* A level needs its geometry when its frame comes, even if the host has moved on by then. */
static void tidy_geometry(rtk_client *client) {
    if (client->download.purpose == TRANSFER_NONE && client->next_level.count == 0 &&
        !rtk_schedule_has(&client->schedule, ACTION_CHANGE_LEVEL)) {
        rtk_cache_tidy(&client->geometry);
    }
}

/* Where a successor may need them, the last frames are kept for as long as their inputs are. */
static void forget_old_frames(rtk_client *client) {
    const input_log *log = &client->remote.log;
    uint64_t needed = client_oldest_input(client);
    uint64_t ahead = later(rtk_log_newest(log), needed) - needed;
    uint64_t span = earlier(log_frames_at(client->welcome.hz) / 2,
                            log->capacity - earlier(ahead + 1, log->capacity));
    if (client->remote.started) {
        rtk_chronicle_forget(&client->story, needed, client_may_migrate(client) ? span : 0);
    }
}

static rtk_status play(rtk_client *client) {
    rtk_clock_advance(&client->clock, &client->connection.link, client->time.now_us);
    client->progress.catching_up &= !is_caught_up(client);
    uint32_t sampled = sample_inputs(client);
    client->stats.inputs += sampled;
    client_send_commands(client);
    /* The input leaves before the slow work of simulating it. */
    send_tick(client, sampled > 0);
    transport_flush(&client->def.transport);
    tidy_geometry(client);
    forget_old_frames(client);
    rtk_status status = keep_inputs(client);
    return client_is_over(client) ? RTK_OK : first_failure(status, rtk_client_simulate(client));
}

static void check_connection(rtk_client *client) {
    if (client->connection.link.broken && client->connection.answered &&
        !client->connection.local) {
        rtk_client_lose_host(client, RTK_HOST_LOST);
    }
    rtk_status trouble =
        rtk_connection_check(&client->connection, &client->def, client->time.now_us);
    if (trouble != RTK_OK) {
        rtk_client_close(client, &(goodbye){.reason = trouble});
    }
}

rtk_status rtk_client_update(rtk_client *client, uint64_t now_us) {
    if (client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const client_standby *standby = client->standby;
    rtk_status status = standby != NULL ? standby->begin_update(client, now_us) : RTK_OK;
    client->progress.steps = 0;
    take_update_time(&client->time, now_us);
    client->progress.stale |= client->time.paused_us > 0;
    rtk_connection_take_time(&client->connection, &client->time);
    rtk_client_receive(client);
    bool admitted = client->progress.stage != CLIENT_CONNECTING;
    check_connection(client);
    if (admitted && !client->connection.closed) {
        status = first_failure(status, play(client));
    }
    rtk_client_search(client);
    if (standby != NULL) {
        status = first_failure(status, standby->end_update(client));
    }
    transport_flush(&client->def.transport);
    return first_failure(status, rtk_events_show(&client->events));
}
