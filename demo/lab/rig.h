/* The lab's apparatus: a playing host and a client in one process, on the simulated network.
 *
 * The host's three players are bots that work its controls from outside the tick. A bot in the tick
 * would be predicted perfectly, and there would be nothing to see. */
#ifndef DEMO_LAB_RIG_H
#define DEMO_LAB_RIG_H

#include <retick/simnet.h>

#include "demo/play/hosting.h"
#include "demo/show/stage.h"
#include "demo/ui/graph.h"

enum {
    RIG_HASHES = 64
};

struct rig_settings {
    uint32_t delay_ms, jitter_ms, loss_percent;
    bool state_mode; /* takes effect in a new rig */
    bool prediction, smoothing, ghosts, heat;
};

enum rig_graph {
    GRAPH_ROUND_TRIP,
    GRAPH_ROLLBACK,
    GRAPH_TICK_TIME,
    GRAPH_BYTES,
    RIG_GRAPHS
};

struct side {
    rtk_transport transport;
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

struct rig {
    rtk_simnet *network;
    struct hosting hosting;
    struct side host, client;
    rtk_checked_frame host_hashes[RIG_HASHES]; /* the latest, as a ring */
    uint32_t newest_hash;
    uint64_t updated_us;
    struct mishap mishap;
    struct sample sample;
    struct graph graphs[RIG_GRAPHS];
};

/* Takes a zeroed rig. Closing, which is needed even after a failure, zeroes it again. */
rtk_status rig_open(struct rig *rig, struct app *app, const struct rig_settings *settings);
void rig_close(struct rig *rig);

void rig_update(struct rig *rig, const struct rig_settings *settings, uint64_t now_us);

/* Moves a body on the client alone. */
void rig_corrupt(struct rig *rig, uint64_t now_us);

/* The host's hash for a frame that it checked lately, or 0. */
uint64_t rig_host_hash(const struct rig *rig, uint64_t frame);

#endif
