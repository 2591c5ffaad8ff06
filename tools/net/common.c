#include "tools/net/common.h"

#include <stdlib.h>
#include <string.h>

#include <retick/floats.h>

#include "tools/cli/text.h"

rule_options net_rule_defaults(void) {
    rtk_interest usual = rtk_host_defaults().interest;
    return (rule_options){.mode = "inputs",
                          .policy = "deadline",
                          .radius = rtk_fix16_to_double(usual.radius),
                          .budget = usual.budget,
                          .send_rate = usual.send_rate};
}

rtk_simnet_def net_conditions(const link_options *chosen, uint64_t seed) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.seed = seed;
    def.conditions = (rtk_conditions){.round_trip_us = (uint32_t)(chosen->rtt * 1000),
                                      .jitter_us = (uint32_t)(chosen->jitter * 1000),
                                      .loss = (uint32_t)(chosen->loss * RTK_PERCENT),
                                      .burst = (uint32_t)chosen->burst,
                                      .reorder = (uint32_t)(chosen->reorder * RTK_PERCENT),
                                      .duplicate = (uint32_t)(chosen->duplicate * RTK_PERCENT)};
    return def;
}

static int check_rules(const rule_options *chosen, uint32_t seats) {
    if (strcmp(chosen->mode, "inputs") != 0 && strcmp(chosen->mode, "state") != 0) {
        return cli_fail("--mode must be inputs or state, not '%s'", chosen->mode);
    }
    if (strcmp(chosen->policy, "deadline") != 0 && strcmp(chosen->policy, "wait") != 0) {
        return cli_fail("--policy must be deadline or wait, not '%s'", chosen->policy);
    }
    return seats > 0 ? CARRY_ON : cli_fail("the scene has no players; give --players");
}

int net_host_def(stage *scene, const rule_options *chosen, uint64_t frames, rtk_host_def *def) {
    uint32_t players = chosen->players != 0 ? (uint32_t)chosen->players : scene->game.state.seats;
    *def = rtk_host_defaults();
    /* Whoever joins knows no scene, so the game has every seat and the host opens some. */
    def->game = match_game(RTK_MAX_SEATS);
    def->sharing = match_sharing();
    def->open_seats = players > scene->game.state.seats ? players : scene->game.state.seats;
    def->start_players = players;
    def->world = scene->game.world;
    def->state = &scene->game.state;
    def->last_frame = frames;
    def->mode = strcmp(chosen->mode, "state") == 0 ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    def->policy = strcmp(chosen->policy, "wait") == 0 ? RTK_POLICY_WAIT : RTK_POLICY_DEADLINE;
    def->interest.radius = rtk_fix16_from_double(chosen->radius);
    def->interest.budget = (uint32_t)chosen->budget;
    def->interest.send_rate = (uint32_t)chosen->send_rate;
    return check_rules(chosen, players);
}

static void read_script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    const stage *scene = user;
    *(match_stick *)input = match_script(scene->seed, seat, frame);
}

rtk_client_def net_client_def(stage *scene, uint64_t delay) {
    rtk_client_def def = rtk_client_defaults();
    def.game = match_game(RTK_MAX_SEATS);
    def.sharing = match_sharing();
    def.world = scene->def;
    def.input_delay = (int32_t)delay;
    def.read_input = read_script;
    def.user = scene;
    return def;
}

char *net_event_text(const rtk_net_event *event) {
    char *sent = cli_allocate((size_t)event->size + 1, 1);
    if (event->size > 0) {
        memcpy(sent, event->bytes, event->size);
    }
    char *text = text_to_printable(sent);
    free(sent);
    return text;
}

void outcome_add_hash(outcome *result, rtk_timeline *timeline) {
    uint64_t confirmed = rtk_timeline_get_frames(timeline).confirmed;
    if (result->hash_count == 0 || confirmed < result->confirmed_frames) {
        result->confirmed_frames = confirmed;
    }
    (void)rtk_timeline_hash(timeline, confirmed, &result->hashes[result->hash_count++]);
}

void outcome_add_counts(outcome *result, const rtk_net_stats *stats) {
    result->desyncs += stats->desyncs;
    result->repairs += stats->repairs;
    result->stalled_ticks += stats->stalled_ticks;
    result->inputs += stats->inputs;
    result->late_inputs += stats->late_inputs;
    if (stats->max_rollback > result->max_rollback) {
        result->max_rollback = stats->max_rollback;
    }
}

static void raise_to_rate(double *worst, uint64_t bytes, uint64_t span_us) {
    double rate = span_us > 0 ? (double)bytes * 1e6 / (double)span_us : 0;
    *worst = rate > *worst ? rate : *worst;
}

void outcome_add_traffic(outcome *result, uint64_t up, uint64_t down, uint64_t span_us) {
    raise_to_rate(&result->up_rate, up, span_us);
    raise_to_rate(&result->down_rate, down, span_us);
}

void outcome_report(const outcome *result, report *out) {
    report_whole(out, "confirmed_frames", result->confirmed_frames);
    report_hashes(out, "hashes", result->hashes, result->hash_count);
    report_whole(out, "desyncs", result->desyncs);
    report_whole(out, "repairs", result->repairs);
    report_whole(out, "stalled_ticks", result->stalled_ticks);
    report_whole(out, "inputs", result->inputs);
    report_whole(out, "late_inputs", result->late_inputs);
    report_whole(out, "max_rollback", result->max_rollback);
    report_real(out, "client_up_bytes_per_s", result->up_rate, 0);
    report_real(out, "client_down_bytes_per_s", result->down_rate, 0);
}
