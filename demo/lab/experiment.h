/* What the lab runs and measures: a playing host and a client, on a rig.
 *
 * The host's three players are bots that work its controls from outside the tick. A bot in the tick
 * would be predicted perfectly, and there would be nothing to see. */
#ifndef DEMO_LAB_EXPERIMENT_H
#define DEMO_LAB_EXPERIMENT_H

#include <retick/rig.h>

#include "demo/play/crew.h"
#include "demo/show/stage.h"
#include "demo/ui/graph.h"

enum {
    LAB_HASHES = 64
};

struct lab_settings {
    uint32_t delay_ms, jitter_ms, loss_percent;
    bool state_mode; /* takes effect in a new experiment */
    bool prediction, smoothing, ghosts, heat;
};

enum lab_graph {
    GRAPH_ROUND_TRIP,
    GRAPH_ROLLBACK,
    GRAPH_TICK_TIME,
    GRAPH_BYTES,
    LAB_GRAPHS
};

struct side {
    const rtk_rig_player *player;
    struct crew crew;
    struct stage stage;
};

/* The frames at which the latest fault was made, found and put right; 0 until then. */
struct mishap {
    uint64_t made, found, repaired;
    uint64_t news_us;
};

/* What the next point of each graph is made from. */
struct sample {
    uint64_t since_us;
    uint64_t bytes, rollbacks; /* the totals at that time */
    double update_ms;
};

struct experiment {
    rtk_rig *rig;
    struct hosting hosting;
    struct side host, client;
    rtk_checked_frame host_hashes[LAB_HASHES]; /* the latest, as a ring */
    uint32_t newest_hash;
    struct mishap mishap;
    struct sample sample;
    struct graph graphs[LAB_GRAPHS];
};

/* Takes a zeroed experiment. Closing, which is needed even after a failure, zeroes it again. */
rtk_status experiment_open(struct experiment *experiment, struct app *app,
                           const struct lab_settings *settings);
void experiment_close(struct experiment *experiment);

/* Fails if the client has lost its host. */
rtk_status experiment_update(struct experiment *experiment, const struct lab_settings *settings,
                             uint64_t now_us);

/* Moves a body on the client alone. */
void experiment_corrupt(struct experiment *experiment, uint64_t now_us);

/* The host's hash for a frame that it checked lately, or 0. */
uint64_t experiment_host_hash(const struct experiment *experiment, uint64_t frame);

#endif
