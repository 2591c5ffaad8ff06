/* What netsim, host and join share: their options, their scripted player and their result. */
#ifndef RETICK_TOOLS_NET_COMMON_H
#define RETICK_TOOLS_NET_COMMON_H

#include <retick/net.h>

#include "tools/cli/report.h"
#include "tools/cli/stage.h"

typedef struct link_options {
    double rtt, jitter;
    double loss, reorder, duplicate;
    uint64_t burst;
} link_options;

#define LINK_OPTIONS(chosen)                                                                       \
    REAL_OPTION("rtt", "MS", &(chosen)->rtt, 0, 3000, "simulated round trip"),                     \
        REAL_OPTION("jitter", "MS", &(chosen)->jitter, 0, 1000,                                    \
                    "each packet is this much early or late, at most"),                            \
        REAL_OPTION("loss", "PERCENT", &(chosen)->loss, 0, 100, "packets lost, each way"),         \
        WHOLE_OPTION("burst", "N", &(chosen)->burst, 0, 1000, "mean length of a run of losses"),   \
        REAL_OPTION("reorder", "PERCENT", &(chosen)->reorder, 0, 100, "packets held back"),        \
        REAL_OPTION("duplicate", "PERCENT", &(chosen)->duplicate, 0, 100, "packets repeated")

typedef struct rule_options {
    uint64_t players; /* 0 for all that the scene has */
    const char *mode;
    const char *policy;
    double radius;
    uint64_t budget;
    uint64_t send_rate;
} rule_options;

#define RULE_OPTIONS(chosen)                                                                       \
    WHOLE_OPTION("players", "N", &(chosen)->players, 1, RTK_MAX_SEATS,                             \
                 "players with whom the match starts"),                                            \
        TEXT_OPTION("mode", "NAME", &(chosen)->mode, "inputs or state"),                           \
        TEXT_OPTION("policy", "NAME", &(chosen)->policy, "for a missing input: deadline or wait"), \
        REAL_OPTION("radius", "M", &(chosen)->radius, 0, 30000, "of relevance, in state mode"),    \
        WHOLE_OPTION("budget", "BYTES_PER_S", &(chosen)->budget, 0, UINT32_MAX,                    \
                     "to each client, in state mode"),                                             \
        WHOLE_OPTION("send-rate", "HZ", &(chosen)->send_rate, 1, 240, "of updates in state mode")

#define DELAY_OPTION(target)                                                                       \
    WHOLE_OPTION("delay", "FRAMES", target, 0, RTK_MAX_INPUT_DELAY, "input delay")

rule_options net_rule_defaults(void);
rtk_simnet_def net_conditions(const link_options *chosen, uint64_t seed);

/* A host for the stage's match, but for its transport. Returns CARRY_ON or EXIT_BAD_INPUT. */
int net_host_def(stage *scene, const rule_options *chosen, uint64_t frames, rtk_host_def *def);

/* A client that plays the script, but for its transport. */
rtk_client_def net_client_def(stage *scene, uint64_t delay);

/* The bytes of an event as text that is safe to print, whatever the other side sent. To free(). */
char *net_event_text(const rtk_net_event *event);

enum {
    MAX_REPORTED_PEERS = RTK_MAX_SEATS + 16
};

typedef struct outcome {
    uint64_t confirmed_frames;
    uint64_t hashes[MAX_REPORTED_PEERS];
    uint32_t hash_count;
    uint64_t desyncs, repairs, stalled_ticks, inputs, late_inputs, max_rollback;
    double up_rate, down_rate; /* of the worst client, in bytes per second */
} outcome;

void outcome_add_hash(outcome *result, rtk_timeline *timeline);
void outcome_add_counts(outcome *result, const rtk_net_stats *stats);
void outcome_add_traffic(outcome *result, uint64_t up, uint64_t down, uint64_t span_us);
void outcome_report(const outcome *result, report *out);

#endif
