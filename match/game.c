/* The match as a game that timelines can run. */
#include "match/match.h"

#include <retick/replay.h>
#include <retick/snapshot.h>

static const rtk_field stick_members[] = {
    RTK_FIELD(match_stick, x, RTK_FIELD_I8),
    RTK_FIELD(match_stick, z, RTK_FIELD_I8),
};
const rtk_fields match_stick_fields = RTK_FIELDS(match_stick, stick_members);

static const rtk_field player_members[] = {
    RTK_FIELD(match_player, body, RTK_FIELD_ID),
    RTK_FIELD(match_player, drive, RTK_FIELD_WIDE),
    RTK_FIELD(match_player, start.position, RTK_FIELD_VEC3),
    RTK_FIELD(match_player, start.rotation, RTK_FIELD_QUAT),
};
static const rtk_fields player_fields = RTK_FIELDS(match_player, player_members);

static const rtk_field driver_members[] = {
    RTK_FIELD(match_driver, body, RTK_FIELD_ID),
    RTK_FIELD(match_driver, start.position, RTK_FIELD_VEC3),
    RTK_FIELD(match_driver, start.rotation, RTK_FIELD_QUAT),
    RTK_ARRAY_FIELD(match_driver, values, RTK_FIELD_FIX16),
    RTK_FIELD(match_driver, period, RTK_FIELD_U32),
    RTK_FIELD(match_driver, kind, RTK_FIELD_U32),
};
static const rtk_fields driver_fields = RTK_FIELDS(match_driver, driver_members);

static const rtk_field state_members[] = {
    RTK_STRUCT_ARRAY_FIELD(match_state, players, &player_fields),
    RTK_STRUCT_ARRAY_FIELD(match_state, drivers, &driver_fields),
    RTK_FIELD(match_state, driver_count, RTK_FIELD_U32),
    RTK_FIELD(match_state, seats, RTK_FIELD_U32),
};
const rtk_fields match_state_fields = RTK_FIELDS(match_state, state_members);

/* The body of an empty seat is left with its stick at rest. */
static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    match_state *game = state;
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS && (uint32_t)seat < game->seats; seat++) {
        const match_stick *stick = rtk_frame_input(frame, seat);
        match_steer(world, &game->players[seat], stick != NULL ? *stick : (match_stick){0});
    }
    match_drive(world, game, rtk_frame_number(frame));
}

rtk_game match_game(uint32_t seats) {
    rtk_game game = rtk_game_defaults();
    game.id = MATCH_GAME_ID;
    game.tick = tick;
    game.state = &match_state_fields;
    game.input = &match_stick_fields;
    game.seats = seats;
    return game;
}

rtk_sharing match_sharing(void) {
    return (rtk_sharing){.shared = &match_state_fields};
}

const rtk_game *match_game_of(const void *recording, size_t size, rtk_game *rules) {
    rtk_recording_info info;
    if (rtk_recording_inspect(recording, size, &info, NULL) != RTK_OK ||
        info.game_id != MATCH_GAME_ID) {
        return NULL;
    }
    *rules = match_game(info.seats);
    return rules;
}

rtk_timeline_def match_timeline(match *game) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = match_game(game->state.seats);
    def.world = game->world;
    def.state = &game->state;
    def.frame = rtk_world_frame(game->world);
    return def;
}

rtk_status match_set_inputs(rtk_timeline *timeline, uint32_t seats, uint32_t seed, uint64_t frame) {
    rtk_status status = RTK_OK;
    for (rtk_seat seat = 0; status == RTK_OK && seat < (rtk_seat)seats; seat++) {
        match_stick stick = match_script(seed, seat, frame);
        status = rtk_timeline_set_input(timeline, frame, seat, &stick);
    }
    return status;
}

uint64_t match_hash(match *game) {
    return rtk_world_hash(game->world) + rtk_fields_hash(&match_state_fields, &game->state);
}
