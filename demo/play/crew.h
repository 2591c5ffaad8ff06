/* A client and whoever works its controls. A host's own players are a client too. */
#ifndef DEMO_PLAY_CREW_H
#define DEMO_PLAY_CREW_H

#include "demo/app/controls.h"
#include "demo/play/hosting.h"

struct crew {
    const struct rules *rules;
    rtk_client *client;
    struct controls *controls; /* may be null on autopilot */
    bool autopilot;            /* until somebody touches the controls */
    union pilot pilots[GAME_SEATS];
};

/* The definition from which to make `client`. The crew must then stay where it is. */
rtk_client_def crew_prepare(struct crew *crew, const struct rules *rules, uint32_t players,
                            uint64_t seed);

#endif
