/* A bot looks at the world and answers with an input, as a player would. The tick runs one for each
 * empty seat. Run outside the tick, one stands in for a human whom nobody can predict. */
#ifndef DEMO_GAME_FOOTBALL_DRIVER_H
#define DEMO_GAME_FOOTBALL_DRIVER_H

#include "demo/game/football/football.h"

struct driver driver_create(uint64_t seed, rtk_seat seat);

/* Call once a frame. */
struct input driver_play(struct driver *driver, const rtk_world *world,
                         const struct football *football, rtk_seat seat);

#endif
