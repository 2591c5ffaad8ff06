/* A match on this machine alone: a timeline that confirms each frame as it runs. */
#ifndef DEMO_PLAY_OFFLINE_H
#define DEMO_PLAY_OFFLINE_H

#include <retick/timeline.h>

#include "demo/game/rules.h"

struct offline {
    rtk_world *world;
    union state state;
    rtk_timeline *timeline;
};

/* Takes a zeroed match, which must then stay where it is. Close it whether this fails or not. */
rtk_status offline_open(struct offline *match, const struct rules *rules, struct setup setup);
void offline_close(struct offline *match);

#endif
