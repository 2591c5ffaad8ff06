#include "demo/lab/rig.h"

#include "demo/app/meter.h"
#include "demo/game/arena.h"

enum {
    HOST_PLAYERS = PARTY_SEATS - 1,
    SAMPLE_US = 100000,
    LONGEST_STEP_US = 20000,
    LONGEST_GAP_US = 1000000,
    BYTES_SMOOTHING = 3 /* samples */
};

static rtk_status open_side(struct side *side, rtk_host *host, uint32_t players, uint64_t seed) {
    side->crew.autopilot = true;
    rtk_status status = crew_join(&side->crew, host, side->transport, players, seed);
    return status == RTK_OK ? stage_open(&side->stage, rtk_client_timeline(side->crew.client))
                            : status;
}

static rtk_status open_network(struct rig *rig, uint64_t seed) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.seed = seed;
    rtk_status status = rtk_simnet_create(&def, &rig->network);
    status = status == RTK_OK ? rtk_simnet_listen(rig->network, &rig->host.transport) : status;
    return status == RTK_OK ? rtk_simnet_dial(rig->network, &rig->client.transport) : status;
}

rtk_status rig_open(struct rig *rig, struct app *app, const struct rig_settings *settings) {
    uint64_t seed = app_seed(app);
    rtk_status status = open_network(rig, seed);
    rtk_host_def def = rtk_host_defaults();
    def.transport = rig->host.transport;
    def.mode = settings->state_mode ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    def.start_players = PARTY_SEATS;
    rig->host.stage.silent = true;
    rig->client.crew.controls = &app->controls;
    rig->sample.since_us = app->now_us;
    rig->updated_us = app->now_us;
    status = status == RTK_OK ? hosting_open(&rig->hosting, def, seed, PARTY_SEATS) : status;
    status =
        status == RTK_OK ? open_side(&rig->host, rig->hosting.host, HOST_PLAYERS, seed) : status;
    return status == RTK_OK ? open_side(&rig->client, NULL, 1, seed) : status;
}

void rig_close(struct rig *rig) {
    stage_close(&rig->client.stage);
    stage_close(&rig->host.stage);
    rtk_client_destroy(rig->client.crew.client);
    rtk_client_destroy(rig->host.crew.client);
    hosting_close(&rig->hosting);
    rtk_simnet_destroy(rig->network);
    SDL_zerop(rig);
}

static void apply(struct rig *rig, const struct rig_settings *settings) {
    rtk_conditions conditions = {.round_trip_us = settings->delay_ms * 1000,
                                 .jitter_us = settings->jitter_ms * 1000,
                                 .loss = settings->loss_percent * RTK_PERCENT};
    uint32_t smoothing_us = settings->smoothing ? rtk_view_defaults().smoothing_us : 0;
    rtk_simnet_set_conditions(rig->network, &conditions);
    rtk_client_set_prediction(rig->client.crew.client, settings->prediction);
    rtk_view_set_smoothing(rig->client.stage.view, smoothing_us);
    rtk_view_set_smoothing(rig->host.stage.view, smoothing_us);
    rig->client.stage.shows_ghosts = settings->ghosts;
    rig->client.stage.shows_heat = settings->heat;
}

static void note_host_hash(struct rig *rig) {
    rtk_checked_frame checked = rtk_host_get_info(rig->hosting.host).checked;
    if (checked.frame != rig->host_hashes[rig->newest_hash].frame) {
        rig->newest_hash = (rig->newest_hash + 1) % RIG_HASHES;
        rig->host_hashes[rig->newest_hash] = checked;
    }
}

uint64_t rig_host_hash(const struct rig *rig, uint64_t frame) {
    for (int i = 0; i < RIG_HASHES; i++) {
        if (rig->host_hashes[i].frame == frame) {
            return rig->host_hashes[i].hash;
        }
    }
    return 0;
}

static void note_mishaps(struct rig *rig, uint64_t now_us) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(rig->client.crew.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_NET_DESYNC) {
            rig->mishap.found = events[i].frame;
            rig->mishap.repaired = 0;
            rig->mishap.news_us = now_us;
        } else if (events[i].kind == RTK_NET_REPAIRED) {
            rig->mishap.repaired = events[i].frame;
            rig->mishap.news_us = now_us;
        }
    }
}

static void plot_sample(struct rig *rig, uint64_t now_us) {
    rtk_net_stats stats = rtk_client_get_stats(rig->client.crew.client);
    const rtk_timeline *timeline = rig->client.stage.timeline;
    struct sample old = rig->sample;
    struct sample now = {now_us, stats.sent_bytes + stats.received_bytes,
                         rtk_timeline_get_stats(timeline).rollbacks, 0};
    float seconds = (float)(now_us - old.since_us) / 1e6F;
    float last_rate = rig->graphs[GRAPH_BYTES].samples[GRAPH_SAMPLES - 1];
    float rate = (float)(now.bytes - old.bytes) / 1000 / seconds;

    graph_add(&rig->graphs[GRAPH_ROUND_TRIP], (float)stats.round_trip_us / 1000);
    graph_add(&rig->graphs[GRAPH_ROLLBACK],
              now.rollbacks > old.rollbacks ? (float)stats.rollback : 0);
    graph_add(&rig->graphs[GRAPH_TICK_TIME], (float)old.update_ms / (seconds * PARTY_HZ));
    graph_add(&rig->graphs[GRAPH_BYTES], glm_lerp(last_rate, rate, 1.0F / BYTES_SMOOTHING));
    rig->sample = now;
}

static void step(struct rig *rig, uint64_t now_us) {
    rtk_simnet_update(rig->network, now_us);
    rtk_host_update(rig->hosting.host, now_us);
    rtk_client_update(rig->host.crew.client, now_us);

    double start_ms = meter_now_ms();
    rtk_client_update(rig->client.crew.client, now_us);
    rig->sample.update_ms += meter_now_ms() - start_ms;

    note_host_hash(rig);
    note_mishaps(rig, now_us);
    if (now_us - rig->sample.since_us >= SAMPLE_US) {
        plot_sample(rig, now_us);
    }
}

/* Messages move only in updates, so slow rendered frames would add to the round trip without
 * substeps. */
void rig_update(struct rig *rig, const struct rig_settings *settings, uint64_t now_us) {
    uint64_t gap_us = SDL_min(now_us - rig->updated_us, LONGEST_GAP_US);
    uint64_t steps = gap_us / LONGEST_STEP_US + 1;
    apply(rig, settings);
    for (uint64_t left = steps; left > 0; left--) {
        step(rig, now_us - gap_us * (left - 1) / steps);
    }
    rig->updated_us = now_us;
}

/* The client's own ball is the plainest to see. */
void rig_corrupt(struct rig *rig, uint64_t now_us) {
    rtk_client *client = rig->client.crew.client;
    rtk_seat seat = rtk_client_seat(client, 0);
    bool alive = seat != RTK_NO_SEAT && stage_party(&rig->client.stage)->players[seat].alive;
    rtk_id body = alive ? arena_ball(seat) : ARENA_SPINNER;
    if (rtk_client_corrupt(client, body, (rtk_vec3){RTK_INT(2), RTK_INT(2), 0}) == RTK_OK) {
        uint64_t frame = rtk_timeline_get_frames(rig->client.stage.timeline).present;
        rig->mishap = (struct mishap){.made = frame, .news_us = now_us};
    }
}
