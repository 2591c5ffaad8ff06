/* What the players of an online match call themselves.
 *
 * Each machine tells the others in messages, which never reach the tick. So a name is no part of
 * the state or of a replay, and a host need not keep a list that a change of host would lose. */
#ifndef DEMO_PLAY_NAMES_H
#define DEMO_PLAY_NAMES_H

#include <retick/client.h>

#include "demo/game/common.h"

enum {
    NAME_LIMIT = 48 /* bytes of UTF-8 */
};

/* All zero is ready. */
struct names {
    char own[NAME_LIMIT + 1];
    char of_seat[GAME_SEATS][NAME_LIMIT + 1];
    rtk_seats taken; /* at the last update */
    uint64_t next_telling_us;
};

/* A longer name is cut, between two characters. An empty one is none. */
void names_set_own(struct names *names, const char *name);

/* Call after each rtk_client_update(). */
void names_update(struct names *names, rtk_client *client, uint64_t now_us);

/* Null if the seat has none. A stranger chose its bytes: show them only as text. */
const char *names_of(const struct names *names, rtk_seat seat);

#endif
