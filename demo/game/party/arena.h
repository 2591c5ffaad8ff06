/* The level. Its bodies are made once and have fixed ids; a new round only puts them back.
 *
 * A client in state mode may lack any of them for a while, so the calls that change a body do
 * nothing if it is missing. */
#ifndef DEMO_GAME_PARTY_ARENA_H
#define DEMO_GAME_PARTY_ARENA_H

#include "demo/game/party/party.h"

enum {
    ARENA_RINGS = 6,
    ARENA_SEESAWS = 2,
    ARENA_CRATES = 12,
    ARENA_BUMPER_LAYER = 2,
    ARENA_TILE = RTK_MILLI(1500),
    ARENA_DECK_HALF_HEIGHT = RTK_MILLI(350),
    ARENA_SPINNER_REACH = RTK_INT(3),
    ARENA_BALL_RADIUS = RTK_MILLI(600),
    ARENA_BALL_MASS = RTK_INT(5)
};

/* Body ids. */
enum {
    ARENA_DECK = 1,
    ARENA_SPINNER,
    ARENA_FIRST_PIVOT,
    ARENA_FIRST_PLANK = ARENA_FIRST_PIVOT + ARENA_SEESAWS,
    ARENA_FIRST_CRATE = ARENA_FIRST_PLANK + ARENA_SEESAWS,
    ARENA_FIRST_BALL = ARENA_FIRST_CRATE + ARENA_CRATES,
    ARENA_END = ARENA_FIRST_BALL + GAME_SEATS
};

static inline rtk_id arena_ball(rtk_seat seat) {
    return ARENA_FIRST_BALL + (rtk_id)seat;
}

/* The seat whose ball this is, or RTK_NO_SEAT. */
static inline rtk_seat arena_seat(rtk_id body) {
    bool is_ball = body >= ARENA_FIRST_BALL && body < ARENA_END;
    return is_ball ? (rtk_seat)(body - ARENA_FIRST_BALL) : RTK_NO_SEAT;
}

rtk_status arena_create(uint64_t seed, rtk_world **world);
void arena_reset(rtk_world *world);

/* Cuts the deck down to so many rings of tiles, and drops what stood on the rest. */
void arena_shrink(rtk_world *world, uint8_t rings);

/* Takes the scenery that has fallen out of sight out of the simulation. */
void arena_tidy(rtk_world *world);

void arena_enable(rtk_world *world, rtk_id body, bool enabled);
void arena_set_mass(rtk_world *world, rtk_id body, rtk_wide mass);

#endif
