/* Hosting and joining a match over any transport: UDP, or a rig's simulated network. */
#ifndef DEMO_PLAY_HOSTING_H
#define DEMO_PLAY_HOSTING_H

#include <retick/host.h>

#include "demo/game/rules.h"

/* What a host borrows. It starts zeroed and must then stay where it is. */
struct hosting {
    rtk_world *world;
    union state state;
};

/* Makes a new match, and fills in what `def` must know of it. Close it after the host has gone. */
rtk_status hosting_open(struct hosting *hosting, const struct rules *rules, struct setup setup,
                        rtk_host_def *def);
void hosting_close(struct hosting *hosting);

/* A client that such a host admits. */
rtk_client_def guest_def(const struct rules *rules);

#endif
