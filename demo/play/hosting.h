/* Hosting and joining a party match over any transport: UDP, or the lab's simulated network. */
#ifndef DEMO_PLAY_HOSTING_H
#define DEMO_PLAY_HOSTING_H

#include <retick/host.h>

#include "demo/app/controls.h"
#include "demo/game/party.h"

/* Both structs start zeroed and must then stay where they are. Close them even after a failure. */

struct hosting {
    rtk_world *world;
    struct party party;
    rtk_host *host;
};

/* Fills in the game, the world and the state of `def`. */
rtk_status hosting_open(struct hosting *hosting, rtk_host_def def, uint64_t seed, uint8_t bots);
void hosting_close(struct hosting *hosting);

/* A client and whoever works its controls. A host's own players are a client too. */
struct crew {
    rtk_client *client;
    struct controls *controls; /* may be null on autopilot */
    bool autopilot;            /* until somebody touches the controls */
    struct bot pilots[PARTY_SEATS];
};

/* Joins `host` on this machine, or if that is null, whoever is at the end of `transport`. */
rtk_status crew_join(struct crew *crew, rtk_host *host, rtk_transport transport, uint32_t players,
                     uint64_t seed);

#endif
