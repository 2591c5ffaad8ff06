/* retick netsim */
#include "tools/cli/clock.h"
#include "tools/commands.h"
#include "tools/net/common.h"
#include "tools/net/own_error.h"

enum {
    PATIENCE_US = 60000000
}; /* of virtual time without a new frame */

typedef struct netsim_options {
    stage_options stage;
    link_options link;
    rule_options rules;
    uint64_t delay;
    uint64_t fps;
    bool dedicated;
} netsim_options;

typedef struct player {
    rtk_client *client;
    bool local;
    uint64_t up_before, down_before; /* bytes sent before the first frame */
} player;

typedef struct simulation {
    const netsim_options *chosen;
    stage stage;
    rtk_rig *rig;
    rtk_host *host;
    player players[RTK_MAX_SEATS];
    uint32_t count;
    own_error *meter;
    uint64_t started_us;
    outcome result;
} simulation;

static rtk_status add_player(simulation *sim, player *added) {
    rtk_client_def def = net_client_def(&sim->stage, sim->chosen->delay);
    if (!added->local) {
        own_error_attach(sim->meter, &def.game);
    }
    const rtk_rig_player *joined = NULL;
    rtk_status status = rtk_rig_join(sim->rig, &def, added->local, &joined);
    added->client = status == RTK_OK ? joined->client : NULL;
    return status;
}

static rtk_status connect_everyone(simulation *sim, const rtk_host_def *host) {
    rtk_rig_def def = {.host = *host,
                       .network = net_conditions(&sim->chosen->link, sim->stage.seed),
                       .fps = (uint32_t)sim->chosen->fps};
    sim->meter = own_error_create(&sim->stage.game);
    own_error_attach(sim->meter, &def.host.game);
    rtk_status status = sim->meter != NULL ? rtk_rig_create(&def, &sim->rig) : RTK_NO_MEMORY;
    sim->host = status == RTK_OK ? rtk_rig_host(sim->rig) : NULL;
    for (; status == RTK_OK && sim->count < host->start_players; sim->count++) {
        sim->players[sim->count].local = sim->count == 0 && !sim->chosen->dedicated;
        status = add_player(sim, &sim->players[sim->count]);
    }
    return status;
}

static rtk_net_stats stats_on_host(const simulation *sim, const player *one) {
    rtk_peer_info peers[RTK_MAX_SEATS];
    uint32_t count = rtk_host_peers(sim->host, peers, RTK_MAX_SEATS);
    for (uint32_t i = 0; i < count; i++) {
        if (peers[i].peer == rtk_client_get_info(one->client).peer) {
            return peers[i].stats;
        }
    }
    return (rtk_net_stats){0};
}

/* Bytes are counted where they are sent, so that loss does not flatter them. */
static void start_measuring(simulation *sim, uint64_t now_us) {
    sim->started_us = now_us;
    for (uint32_t i = 0; i < sim->count; i++) {
        player *one = &sim->players[i];
        one->up_before = rtk_client_get_stats(one->client).sent_bytes;
        one->down_before = stats_on_host(sim, one).sent_bytes;
        if (!one->local) {
            own_error_watch(sim->meter, rtk_client_seat(one->client, 0),
                            rtk_timeline_world(rtk_client_timeline(one->client)));
        }
    }
}

static void stop_measuring(simulation *sim, uint64_t now_us) {
    for (uint32_t i = 0; i < sim->count; i++) {
        const player *one = &sim->players[i];
        if (!one->local) {
            outcome_add_traffic(
                &sim->result, rtk_client_get_stats(one->client).sent_bytes - one->up_before,
                stats_on_host(sim, one).sent_bytes - one->down_before, now_us - sim->started_us);
        }
    }
}

static rtk_status play(simulation *sim, const char *label) {
    progress bar = progress_start(label, sim->chosen->stage.frames);
    rtk_status status = RTK_OK;
    rtk_host_info info = rtk_host_get_info(sim->host);
    uint64_t now_us = 0;
    uint64_t moved_us = 0;
    while (status == RTK_OK && info.phase != RTK_PHASE_ENDED) {
        rtk_host_info before = info;
        status = now_us - moved_us < PATIENCE_US ? rtk_rig_advance(sim->rig) : RTK_UNREACHABLE;
        now_us = rtk_rig_now_us(sim->rig);
        info = rtk_host_get_info(sim->host);
        moved_us = info.frame != before.frame ? now_us : moved_us;
        if (info.phase == RTK_PHASE_COUNTDOWN) {
            start_measuring(sim, now_us);
        } else if (info.phase == RTK_PHASE_ENDING && before.phase != RTK_PHASE_ENDING) {
            stop_measuring(sim, now_us);
        }
        progress_update(&bar, info.frame);
    }
    progress_end(&bar);
    return status;
}

static outcome sum_up(const simulation *sim) {
    outcome result = sim->result;
    if (sim->chosen->dedicated) {
        outcome_add_hash(&result, rtk_host_timeline(sim->host));
    }
    for (uint32_t i = 0; i < sim->count; i++) {
        const player *one = &sim->players[i];
        rtk_net_stats stats = rtk_client_get_stats(one->client);
        stats.inputs = stats_on_host(sim, one).inputs;
        stats.late_inputs = stats_on_host(sim, one).late_inputs;
        outcome_add_counts(&result, &stats);
        outcome_add_hash(&result, rtk_client_timeline(one->client));
    }
    return result;
}

static int print_result(const simulation *sim, bool state_mode, bool json) {
    outcome result = sum_up(sim);
    report out = {.json = json};
    outcome_report(&result, &out);
    bool diverged = result.desyncs > 0;
    if (state_mode) {
        report_real(&out, "own_error_p99_m", own_error_percentile(sim->meter, 99), 4);
    }
    for (uint32_t i = 1; i < result.hash_count && !state_mode; i++) {
        diverged |= result.hashes[i] != result.hashes[0];
    }
    return report_finish(&out, diverged ? EXIT_DIVERGED : EXIT_FINE);
}

static int simulate(const char *scene, const netsim_options *chosen, bool json) {
    simulation sim = {.chosen = chosen};
    rtk_host_def def;
    int status = stage_open(scene, &chosen->stage, &sim.stage);
    if (status == CARRY_ON) {
        status = net_host_def(&sim.stage, &chosen->rules, chosen->stage.frames, &def);
    }
    status = status == CARRY_ON ? cli_check(connect_everyone(&sim, &def), scene) : status;
    status = status == CARRY_ON ? cli_check(play(&sim, scene), "the match broke off") : status;
    status = status == CARRY_ON ? print_result(&sim, def.mode == RTK_MODE_STATE, json) : status;
    rtk_rig_destroy(sim.rig);
    own_error_destroy(sim.meter);
    stage_close(&sim.stage);
    return status;
}

static int run(invocation *call) {
    netsim_options chosen = {.stage = STAGE_DEFAULTS, .rules = net_rule_defaults(), .fps = 60};
    chosen.rules.players = 4;
    const cli_option options[] = {
        STAGE_OPTIONS(&chosen.stage),
        RULE_OPTIONS(&chosen.rules),
        LINK_OPTIONS(&chosen.link),
        DELAY_OPTION(&chosen.delay),
        WHOLE_OPTION("fps", "N", &chosen.fps, 10, 1000, "updates per second on each machine"),
        FLAG_OPTION("dedicated", &chosen.dedicated, "the host is not one of the players"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    if (status == CARRY_ON && chosen.stage.frames == 0) {
        return cli_fail("--frames must be at least 1");
    }
    return status == CARRY_ON ? simulate(call->words[0], &chosen, call->json) : status;
}

const command netsim_command = {"retick netsim",
                                "SCENE",
                                "Plays a scene online, over a simulated network in virtual time.",
                                1,
                                1,
                                run};
