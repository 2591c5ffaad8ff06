/* All that running a match needs to know of a game. */
#ifndef DEMO_GAME_RULES_H
#define DEMO_GAME_RULES_H

#include "demo/game/football/football.h"
#include "demo/game/party/party.h"

union state {
    struct party party;
    struct football football;
};

/* A bot outside the tick, which works a seat's controls as a person would. */
union pilot {
    struct bot party;
    struct driver football;
};

struct rules {
    rtk_game (*game)(void);
    uint32_t past; /* confirmed frames to keep, for instant replays */

    rtk_status (*create)(struct setup setup, rtk_world **world, union state *state);
    union pilot (*create_pilot)(uint64_t seed, rtk_seat seat);

    /* Call once a frame. */
    struct input (*run_pilot)(union pilot *pilot, const rtk_world *world, const union state *state,
                              rtk_seat seat);

    /* The body that a seat steers, or 0 while it is out of play. */
    rtk_id (*body_of)(const union state *state, rtk_seat seat);

    /* False during a countdown or a celebration. */
    bool (*is_live)(const union state *state);
};

extern const struct rules party_rules;
extern const struct rules football_rules;

#endif
