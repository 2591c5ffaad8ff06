/* retick netsim */
#include "tools/cli/clock.h"
#include "tools/commands.h"
#include "tools/net/common.h"
#include "tools/net/own_error.h"

enum {
    PATIENCE_US = 60000000 /* of virtual time without a new frame */
};

#define NEVER UINT64_MAX

typedef struct netsim_options {
    stage_options stage;
    link_options link;
    rule_options rules;
    uint64_t delay;
    uint64_t fps;
    uint64_t lose_host; /* a frame, or NEVER */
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
    rtk_host *host; /* the first, or its successor */
    bool lost_host;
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

static void count_inputs(simulation *sim) {
    for (uint32_t i = 0; i < sim->count; i++) {
        rtk_net_stats stats = stats_on_host(sim, &sim->players[i]);
        sim->result.inputs += stats.inputs;
        sim->result.late_inputs += stats.late_inputs;
    }
}

/* Its machine crashes. Traffic is measured up to here. */
static rtk_status lose_host(simulation *sim, uint64_t now_us) {
    stop_measuring(sim, now_us);
    count_inputs(sim);
    sim->lost_host = true;
    return rtk_rig_set_fault(sim->rig, NULL, RTK_FAULT_CRASH);
}

static bool survives(const simulation *sim, const player *one) {
    return !(one->local && sim->lost_host);
}

/* A host that is lost near the last frame may need no successor. */
static bool is_over(const simulation *sim) {
    bool over = sim->lost_host || rtk_host_get_info(sim->host).phase == RTK_PHASE_ENDED;
    for (const player *one = sim->players; one < sim->players + sim->count; one++) {
        over &= !sim->lost_host || one->local ||
                rtk_client_get_info(one->client).phase == RTK_PHASE_ENDED;
    }
    return over;
}

/* Acts on what the first host's last update has changed. */
static rtk_status follow_host(simulation *sim, rtk_phase before, uint64_t now_us) {
    rtk_host_info info = rtk_host_get_info(sim->host);
    if (info.phase == RTK_PHASE_COUNTDOWN) {
        start_measuring(sim, now_us);
    } else if (info.phase >= RTK_PHASE_PLAYING && info.frame >= sim->chosen->lose_host) {
        return lose_host(sim, now_us);
    } else if (info.phase == RTK_PHASE_ENDING && before != RTK_PHASE_ENDING) {
        stop_measuring(sim, now_us);
    }
    return RTK_OK;
}

static rtk_status play(simulation *sim, const char *label) {
    progress bar = progress_start(label, sim->chosen->stage.frames);
    rtk_status status = RTK_OK;
    rtk_host_info info = rtk_host_get_info(sim->host);
    uint64_t now_us = 0;
    uint64_t moved_us = 0;
    while (status == RTK_OK && !is_over(sim)) {
        rtk_host_info before = info;
        status = now_us - moved_us < PATIENCE_US ? rtk_rig_advance(sim->rig) : RTK_UNREACHABLE;
        now_us = rtk_rig_now_us(sim->rig);
        sim->host = rtk_rig_host(sim->rig);
        info = rtk_host_get_info(sim->host);
        moved_us = info.frame != before.frame ? now_us : moved_us;
        if (status == RTK_OK && !sim->lost_host) {
            status = follow_host(sim, before.phase, now_us);
        }
        progress_update(&bar, info.frame);
    }
    progress_end(&bar);
    if (!sim->lost_host || rtk_rig_successor(sim->rig) != NULL) {
        count_inputs(sim);
    }
    return status;
}

static outcome sum_up(const simulation *sim) {
    outcome result = sim->result;
    if (sim->chosen->dedicated && !sim->lost_host) {
        outcome_add_hash(&result, rtk_host_timeline(sim->host));
    }
    for (uint32_t i = 0; i < sim->count; i++) {
        const player *one = &sim->players[i];
        rtk_net_stats stats = rtk_client_get_stats(one->client);
        stats.inputs = stats.late_inputs = 0; /* the hosts have counted them */
        outcome_add_counts(&result, &stats);
        if (survives(sim, one)) {
            outcome_add_hash(&result, rtk_client_timeline(one->client));
        }
    }
    return result;
}

static void report_migrations(const simulation *sim, report *out) {
    uint32_t count = 0;
    uint32_t pause_us = 0;
    for (uint32_t i = 0; i < sim->count; i++) {
        rtk_net_stats stats = rtk_client_get_stats(sim->players[i].client);
        count = stats.migrations > count ? stats.migrations : count;
        pause_us = stats.migration_pause_us > pause_us ? stats.migration_pause_us : pause_us;
    }
    report_whole(out, "migrations", count);
    report_real(out, "migration_pause_ms", pause_us / 1e3, 0);
}

static int print_result(const simulation *sim, bool state_mode, bool json) {
    outcome result = sum_up(sim);
    report out = {.json = json};
    outcome_report(&result, &out);
    if (sim->lost_host) {
        report_migrations(sim, &out);
    }
    bool diverged = result.desyncs > 0;
    if (state_mode) {
        report_real(&out, "own_error_p99_m", own_error_percentile(sim->meter, 99), 4);
    }
    for (uint32_t i = 1; i < result.hash_count && !state_mode; i++) {
        diverged |= result.hashes[i] != result.hashes[0];
    }
    return report_finish(&out, diverged ? EXIT_DIVERGED : EXIT_FINE);
}

static int prepare_migration(const netsim_options *chosen, rtk_host_def *def) {
    def->migrate = chosen->lose_host != NEVER;
    if (def->migrate && chosen->lose_host >= chosen->stage.frames) {
        return cli_fail("--lose-host must be less than --frames");
    }
    if (def->migrate && def->start_players == 1 && !chosen->dedicated) {
        return cli_fail("--lose-host needs a second player, to take over");
    }
    return CARRY_ON;
}

static int simulate(const char *scene, const netsim_options *chosen, bool json) {
    simulation sim = {.chosen = chosen};
    rtk_host_def def;
    int status = stage_open(scene, &chosen->stage, &sim.stage);
    if (status == CARRY_ON) {
        status = net_host_def(&sim.stage, &chosen->rules, chosen->stage.frames, &def);
    }
    status = status == CARRY_ON ? prepare_migration(chosen, &def) : status;
    status = status == CARRY_ON ? cli_check(connect_everyone(&sim, &def), scene) : status;
    status = status == CARRY_ON ? cli_check(play(&sim, scene), "the match broke off") : status;
    status = status == CARRY_ON ? print_result(&sim, def.mode == RTK_MODE_STATE, json) : status;
    rtk_rig_destroy(sim.rig);
    own_error_destroy(sim.meter);
    stage_close(&sim.stage);
    return status;
}

static int run(invocation *call) {
    netsim_options chosen = {
        .stage = STAGE_DEFAULTS, .rules = net_rule_defaults(), .fps = 60, .lose_host = NEVER};
    chosen.rules.players = 4;
    const cli_option options[] = {
        STAGE_OPTIONS(&chosen.stage),
        RULE_OPTIONS(&chosen.rules),
        LINK_OPTIONS(&chosen.link),
        DELAY_OPTION(&chosen.delay),
        WHOLE_OPTION("fps", "N", &chosen.fps, 10, 1000, "updates per second on each machine"),
        FLAG_OPTION("dedicated", &chosen.dedicated, "the host is not one of the players"),
        WHOLE_OPTION("lose-host", "FRAME", &chosen.lose_host, 0, UINT32_MAX,
                     "the host's machine crashes there, and a player takes over"),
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
