/* A game with every kind of record, for the tests of state mode: characters walk along a long park,
 * past goals, crates, ferries, chains, conveyors and a cart, and shoot. */
#ifndef RETICK_TESTS_PARK_H
#define RETICK_TESTS_PARK_H

#include "tests/net/rig.h"

enum {
    PARK_SEATS = 4,
    PARK_LOTS = 4,
    PARK_LOT_METRES = 12, /* along x, from one lot to the next */
};

/* The kinds of its events. Only the impact names a body. */
enum {
    PARK_GOAL,
    PARK_IMPACT,
    PARK_WHISTLE /* at a random draw */
};

typedef struct park_state {
    rtk_id walkers[PARK_SEATS];
    rtk_id shots[PARK_SEATS];
    rtk_id ferries[PARK_LOTS];
    rtk_id cart;
    uint32_t goals;
} park_state;

/* A rig in state mode, with all of the state shared, and inputs that follow from `*seed`. */
void park_init(rig *test, park_state *state, rtk_conditions conditions, uint64_t *seed);

#endif
