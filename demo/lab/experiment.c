#include "demo/lab/experiment.h"

#include "demo/app/meter.h"

enum {
    HOST_PLAYERS = GAME_SEATS - 1,
    SAMPLE_US = 100000,
    LONGEST_STEP_US = 20000,
    LONGEST_GAP_US = 1000000,
    BYTES_SMOOTHING = 3 /* samples */
};

static rtk_status open_side(struct side *side, rtk_rig *rig, const struct game *game, bool local,
                            uint64_t seed) {
    side->crew.autopilot = true;
    rtk_client_def def = crew_prepare(&side->crew, game->rules, local ? HOST_PLAYERS : 1, seed);
    rtk_status status = rtk_rig_join(rig, &def, local, &side->player);
    if (status != RTK_OK) {
        return status;
    }
    side->crew.client = side->player->client;
    return stage_open(&side->stage, game, rtk_client_timeline(side->crew.client));
}

rtk_status experiment_open(struct experiment *experiment, struct app *app,
                           const struct lab_settings *settings) {
    const struct game *game = app->options.game;
    struct setup setup = app_setup(app);
    setup.bots = GAME_SEATS;
    rtk_rig_def def = rtk_rig_defaults();
    def.watch = false; /* the stages have views and ledgers of their own */
    def.network.seed = setup.seed;
    def.host.mode = settings->state_mode ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    def.host.start_players = GAME_SEATS;
    experiment->host.stage.silent = true;
    experiment->client.crew.controls = &app->controls;
    experiment->sample.since_us = app->now_us;

    rtk_status status = hosting_open(&experiment->hosting, game->rules, setup, &def.host);
    status = status == RTK_OK ? rtk_rig_create(&def, &experiment->rig) : status;
    status = status == RTK_OK ? rtk_rig_update(experiment->rig, NULL, app->now_us) : status;
    if (status == RTK_OK) {
        status = open_side(&experiment->host, experiment->rig, game, true, setup.seed);
    }
    return status == RTK_OK
               ? open_side(&experiment->client, experiment->rig, game, false, setup.seed)
               : status;
}

void experiment_close(struct experiment *experiment) {
    stage_close(&experiment->client.stage);
    stage_close(&experiment->host.stage);
    rtk_rig_destroy(experiment->rig);
    hosting_close(&experiment->hosting);
    SDL_zerop(experiment);
}

static void apply(struct experiment *experiment, const struct lab_settings *settings) {
    rtk_conditions conditions = {.round_trip_us = settings->delay_ms * 1000,
                                 .jitter_us = settings->jitter_ms * 1000,
                                 .loss = settings->loss_percent * RTK_PERCENT};
    uint32_t smoothing_us = settings->smoothing ? rtk_view_defaults().smoothing_us : 0;
    rtk_simnet_set_conditions(rtk_rig_network(experiment->rig), &conditions);
    rtk_client_set_prediction(experiment->client.crew.client, settings->prediction);
    rtk_view_set_smoothing(experiment->client.stage.view, smoothing_us);
    rtk_view_set_smoothing(experiment->host.stage.view, smoothing_us);
    experiment->client.stage.shows_ghosts = settings->ghosts;
    experiment->client.stage.shows_heat = settings->heat;
}

static void note_host_hash(struct experiment *experiment) {
    rtk_checked_frame checked = rtk_host_get_info(rtk_rig_host(experiment->rig)).checked;
    if (checked.frame != experiment->host_hashes[experiment->newest_hash].frame) {
        experiment->newest_hash = (experiment->newest_hash + 1) % LAB_HASHES;
        experiment->host_hashes[experiment->newest_hash] = checked;
    }
}

uint64_t experiment_host_hash(const struct experiment *experiment, uint64_t frame) {
    for (int i = 0; i < LAB_HASHES; i++) {
        if (experiment->host_hashes[i].frame == frame) {
            return experiment->host_hashes[i].hash;
        }
    }
    return 0;
}

static void note_mishaps(struct experiment *experiment, uint64_t now_us) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(experiment->client.crew.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_NET_DESYNC) {
            experiment->mishap.found = events[i].frame;
            experiment->mishap.repaired = 0;
            experiment->mishap.news_us = now_us;
        } else if (events[i].kind == RTK_NET_REPAIRED) {
            experiment->mishap.repaired = events[i].frame;
            experiment->mishap.news_us = now_us;
        }
    }
}

static void plot_sample(struct experiment *experiment, uint64_t now_us) {
    rtk_net_stats stats = rtk_client_get_stats(experiment->client.crew.client);
    const rtk_timeline *timeline = experiment->client.stage.timeline;
    struct sample old = experiment->sample;
    struct sample now = {now_us, stats.sent_bytes + stats.received_bytes,
                         rtk_timeline_get_stats(timeline).rollbacks, 0};
    float seconds = (float)(now_us - old.since_us) / 1e6F;
    float last_rate = experiment->graphs[GRAPH_BYTES].samples[GRAPH_SAMPLES - 1];
    float rate = (float)(now.bytes - old.bytes) / 1000 / seconds;

    graph_add(&experiment->graphs[GRAPH_ROUND_TRIP], (float)stats.round_trip_us / 1000);
    graph_add(&experiment->graphs[GRAPH_ROLLBACK],
              now.rollbacks > old.rollbacks ? (float)stats.rollback : 0);
    graph_add(&experiment->graphs[GRAPH_TICK_TIME], (float)old.update_ms / (seconds * GAME_HZ));
    graph_add(&experiment->graphs[GRAPH_BYTES], glm_lerp(last_rate, rate, 1.0F / BYTES_SMOOTHING));
    experiment->sample = now;
}

static rtk_status step(struct experiment *experiment, uint64_t now_us) {
    rtk_status status = rtk_rig_update(experiment->rig, NULL, now_us);
    double start_ms = meter_now_ms();
    if (status == RTK_OK) {
        status = rtk_rig_update(experiment->rig, experiment->client.player, now_us);
    }
    experiment->sample.update_ms += meter_now_ms() - start_ms;

    note_host_hash(experiment);
    note_mishaps(experiment, now_us);
    if (now_us - experiment->sample.since_us >= SAMPLE_US) {
        plot_sample(experiment, now_us);
    }
    return status;
}

/* Messages move only in updates, so slow rendered frames would add to the round trip without
 * substeps. */
rtk_status experiment_update(struct experiment *experiment, const struct lab_settings *settings,
                             uint64_t now_us) {
    uint64_t gap_us = SDL_min(now_us - rtk_rig_now_us(experiment->rig), LONGEST_GAP_US);
    uint64_t steps = gap_us / LONGEST_STEP_US + 1;
    apply(experiment, settings);
    rtk_status status = RTK_OK;
    for (uint64_t left = steps; status == RTK_OK && left > 0; left--) {
        status = step(experiment, now_us - gap_us * (left - 1) / steps);
    }
    return status;
}

/* The client's own body is the plainest to see. While that is out of play, the next seat's. */
void experiment_corrupt(struct experiment *experiment, uint64_t now_us) {
    rtk_client *client = experiment->client.crew.client;
    const union state *state = rtk_timeline_state(experiment->client.stage.timeline);
    rtk_seat own = SDL_max(rtk_client_seat(client, 0), 0);
    rtk_id body = 0;
    for (rtk_seat i = 0; body == 0 && i < GAME_SEATS; i++) {
        body = experiment->client.crew.rules->body_of(state, (own + i) % GAME_SEATS);
    }
    if (rtk_client_corrupt(client, body, (rtk_vec3){RTK_INT(2), RTK_INT(2), 0}) == RTK_OK) {
        uint64_t frame = rtk_timeline_get_frames(experiment->client.stage.timeline).present;
        experiment->mishap = (struct mishap){.made = frame, .news_us = now_us};
    }
}
