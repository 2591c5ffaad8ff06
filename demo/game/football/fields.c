/* The tables by which Retick saves, hashes, sends and compares the game's structs. */
#include "demo/game/football/football.h"

static const rtk_field input_members[] = {
    RTK_FIELD(struct input, x, RTK_FIELD_I8),
    RTK_FIELD(struct input, throttle, RTK_FIELD_I8),
    RTK_FIELD(struct input, jump, RTK_FIELD_BOOL),
    RTK_FIELD(struct input, boost, RTK_FIELD_BOOL),
};
const rtk_fields football_input_fields = RTK_FIELDS(struct input, input_members);

static const rtk_field player_members[] = {
    RTK_FIELD(struct football_player, bot.random.state, RTK_FIELD_U64),
    RTK_FIELD(struct football_player, bot.x, RTK_FIELD_I8),
    RTK_FIELD(struct football_player, bot.throttle, RTK_FIELD_I8),
    RTK_FIELD(struct football_player, bot.boost, RTK_FIELD_BOOL),
    RTK_FIELD(struct football_player, bot.wait, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, bot.stuck, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, bot.reversing, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, car.tank, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, car.airborne, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, car.flipping, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, car.can_flip, RTK_FIELD_BOOL),
    RTK_FIELD(struct football_player, car.boosting, RTK_FIELD_BOOL),
    RTK_FIELD(struct football_player, wrecked, RTK_FIELD_U8),
    RTK_FIELD(struct football_player, rammer, RTK_FIELD_I8),
    RTK_FIELD(struct football_player, human, RTK_FIELD_BOOL),
    RTK_FIELD(struct football_player, entered, RTK_FIELD_BOOL),
};
static const rtk_fields player_fields = RTK_FIELDS(struct football_player, player_members);

static const rtk_field football_members[] = {
    RTK_STRUCT_ARRAY_FIELD(struct football, players, &player_fields),
    RTK_ARRAY_FIELD(struct football, pads, RTK_FIELD_U16),
    RTK_ARRAY_FIELD(struct football, score, RTK_FIELD_U16),
    RTK_ARRAY_FIELD(struct football, touchers, RTK_FIELD_I8),
    RTK_FIELD(struct football, clock, RTK_FIELD_U32),
    RTK_FIELD(struct football, goal_speed, RTK_FIELD_FIX16),
    RTK_FIELD(struct football, length, RTK_FIELD_U16),
    RTK_FIELD(struct football, time_left, RTK_FIELD_U16),
    RTK_FIELD(struct football, phase, RTK_FIELD_U8),
    RTK_FIELD(struct football, bots, RTK_FIELD_U8),
    RTK_FIELD(struct football, scorers, RTK_FIELD_U8),
    RTK_FIELD(struct football, overtime, RTK_FIELD_BOOL),
};
const rtk_fields football_fields = RTK_FIELDS(struct football, football_members);
