/* The tables by which Retick saves, hashes, sends and compares the game's structs. */
#include "demo/game/party/party.h"

static const rtk_field input_members[] = {
    RTK_FIELD(struct input, x, RTK_FIELD_I8),
    RTK_FIELD(struct input, z, RTK_FIELD_I8),
    RTK_FIELD(struct input, jump, RTK_FIELD_BOOL),
    RTK_FIELD(struct input, dash, RTK_FIELD_BOOL),
};
const rtk_fields party_input_fields = RTK_FIELDS(struct input, input_members);

static const rtk_field player_members[] = {
    RTK_FIELD(struct party_player, bot.random.state, RTK_FIELD_U64),
    RTK_FIELD(struct party_player, bot.x, RTK_FIELD_I8),
    RTK_FIELD(struct party_player, bot.z, RTK_FIELD_I8),
    RTK_FIELD(struct party_player, bot.wait, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, bot.rival, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, bot.patience, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, score, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, recharge, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, footing, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, jump_wish, RTK_FIELD_U8),
    RTK_FIELD(struct party_player, human, RTK_FIELD_BOOL),
    RTK_FIELD(struct party_player, entered, RTK_FIELD_BOOL),
    RTK_FIELD(struct party_player, alive, RTK_FIELD_BOOL),
};
static const rtk_fields player_fields = RTK_FIELDS(struct party_player, player_members);

static const rtk_field party_members[] = {
    RTK_STRUCT_ARRAY_FIELD(struct party, players, &player_fields),
    RTK_FIELD(struct party, round, RTK_FIELD_U32),
    RTK_FIELD(struct party, clock, RTK_FIELD_U32),
    RTK_FIELD(struct party, fuse, RTK_FIELD_U16),
    RTK_FIELD(struct party, phase, RTK_FIELD_U8),
    RTK_FIELD(struct party, rings, RTK_FIELD_U8),
    RTK_FIELD(struct party, bots, RTK_FIELD_U8),
    RTK_FIELD(struct party, winner, RTK_FIELD_I8),
};
const rtk_fields party_fields = RTK_FIELDS(struct party, party_members);
