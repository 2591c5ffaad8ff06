/* A bot looks at the world and answers with an input, as a player would. The tick runs one for each
 * empty seat. Run outside the tick, one stands in for a human whom nobody can predict. */
#ifndef DEMO_GAME_PARTY_BOT_H
#define DEMO_GAME_PARTY_BOT_H

#include "demo/game/party/party.h"

struct bot bot_create(uint64_t seed, rtk_seat seat);

/* Call once a frame. */
struct input bot_play(struct bot *bot, const rtk_world *world, const struct party *party,
                      rtk_seat seat);

#endif
