#include "demo/game/rules.h"

#include "demo/game/football/driver.h"
#include "demo/game/football/pitch.h"
#include "demo/game/party/arena.h"
#include "demo/game/party/bot.h"

static rtk_status create_party(struct setup setup, rtk_world **world, union state *state) {
    return party_create(setup.seed, setup.bots, world, &state->party);
}

static union pilot create_bot(uint64_t seed, rtk_seat seat) {
    return (union pilot){.party = bot_create(seed, seat)};
}

static struct input run_bot(union pilot *pilot, const rtk_world *world, const union state *state,
                            rtk_seat seat) {
    return bot_play(&pilot->party, world, &state->party, seat);
}

static rtk_id ball_of(const union state *state, rtk_seat seat) {
    return state->party.players[seat].alive ? arena_ball(seat) : 0;
}

static bool is_fighting(const union state *state) {
    return state->party.phase == PARTY_FIGHT;
}

const struct rules party_rules = {.game = party_game,
                                  .create = create_party,
                                  .create_pilot = create_bot,
                                  .run_pilot = run_bot,
                                  .body_of = ball_of,
                                  .is_live = is_fighting};

static rtk_status create_football(struct setup setup, rtk_world **world, union state *state) {
    return football_create(setup, world, &state->football);
}

static union pilot create_driver(uint64_t seed, rtk_seat seat) {
    return (union pilot){.football = driver_create(seed, seat)};
}

static struct input run_driver(union pilot *pilot, const rtk_world *world, const union state *state,
                               rtk_seat seat) {
    return driver_play(&pilot->football, world, &state->football, seat);
}

static rtk_id car_of(const union state *state, rtk_seat seat) {
    return football_is_driving(&state->football, seat) ? pitch_car(seat) : 0;
}

static bool is_playing(const union state *state) {
    return state->football.phase == FOOTBALL_PLAY;
}

const struct rules football_rules = {.game = football_game,
                                     .past = FOOTBALL_GOAL_FRAMES,
                                     .create = create_football,
                                     .create_pilot = create_driver,
                                     .run_pilot = run_driver,
                                     .body_of = car_of,
                                     .is_live = is_playing};
