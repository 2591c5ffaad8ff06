#include "tools/net/own_error.h"

#include <math.h>
#include <stdlib.h>

#include <retick/fixed.h>
#include <retick/floats.h>

enum {
    FRAMES_KEPT = 1024,
    BUCKETS = 1800, /* the last is beyond any world, and takes a body that is missing */
};

/* Bucket n holds the errors up to SCALE * (GROWTH^n - 1). */
static const double SCALE = 0.01;
static const double GROWTH = 1.01;

typedef enum side {
    PREDICTED,
    CONFIRMED
} side;

typedef struct position_sample {
    uint64_t frame; /* that it is after */
    bool exists;
    rtk_vec3 position;
} position_sample;

struct own_error {
    const match *host;
    const rtk_world *worlds[RTK_MAX_SEATS];
    position_sample seen[RTK_MAX_SEATS][FRAMES_KEPT][2];
    uint64_t counts[BUCKETS];
    uint64_t total;
};

static void count_error(own_error *meter, const position_sample *a, const position_sample *b) {
    double bucket = BUCKETS - 1;
    if (a->exists && b->exists) {
        double metres = rtk_wide_to_double(rtk_vec3_distance(a->position, b->position));
        bucket = fmin(ceil(log1p(metres / SCALE) / log(GROWTH)), bucket);
    }
    meter->counts[(size_t)bucket]++;
    meter->total++;
}

static void note(own_error *meter, const rtk_world *world, rtk_seat seat, uint64_t frame, side by) {
    position_sample *pair = meter->seen[seat][frame % FRAMES_KEPT];
    rtk_id body = meter->host->state.players[seat].body;
    if (body == 0 || pair[by].frame == frame) {
        return;
    }
    rtk_pose pose = {0};
    bool exists = rtk_body_get_pose(world, body, &pose) == RTK_OK;
    pair[by] = (position_sample){frame, exists, pose.position};
    if (pair[PREDICTED].frame == pair[CONFIRMED].frame) {
        count_error(meter, &pair[PREDICTED], &pair[CONFIRMED]);
    }
}

static void after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    own_error *meter = user;
    bool on_host = world == meter->host->world;
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (meter->worlds[seat] != NULL && (on_host || meter->worlds[seat] == world)) {
            note(meter, world, seat, rtk_frame_number(frame) + 1, on_host ? CONFIRMED : PREDICTED);
        }
    }
}

own_error *own_error_create(const match *host) {
    own_error *meter = calloc(1, sizeof *meter);
    if (meter != NULL) {
        meter->host = host;
    }
    return meter;
}

void own_error_destroy(own_error *meter) {
    free(meter);
}

void own_error_attach(own_error *meter, rtk_game *game) {
    game->after_step = after_step;
    game->user = meter;
}

void own_error_watch(own_error *meter, rtk_seat seat, const rtk_world *world) {
    meter->worlds[seat] = world;
}

double own_error_percentile(const own_error *meter, double percent) {
    double wanted = (double)meter->total * percent / 100;
    uint32_t bucket = 0;
    for (uint64_t below = meter->counts[0]; (double)below < wanted;
         below += meter->counts[bucket]) {
        bucket++;
    }
    return SCALE * (pow(GROWTH, bucket) - 1);
}
