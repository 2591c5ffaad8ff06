#include "tests/net/yard.h"

static const rtk_field input_members[] = {
    RTK_FIELD(yard_input, x, RTK_FIELD_I8),
    RTK_FIELD(yard_input, z, RTK_FIELD_I32),
    RTK_FIELD(yard_input, fire, RTK_FIELD_BOOL),
    RTK_FIELD(yard_input, noise, RTK_FIELD_U16),
};
static const rtk_fields input_fields = RTK_FIELDS(yard_input, input_members);

static const rtk_field player_members[] = {
    RTK_FIELD(yard_player, ball, RTK_FIELD_ID),
    RTK_FIELD(yard_player, shot, RTK_FIELD_ID),
    RTK_FIELD(yard_player, shots, RTK_FIELD_U16),
    RTK_FIELD(yard_player, joins, RTK_FIELD_U8),
    RTK_FIELD(yard_player, joined_at, RTK_FIELD_U64),
    RTK_FIELD(yard_player, left_at, RTK_FIELD_U64),
    RTK_FIELD(yard_player, jammed, RTK_FIELD_BOOL),
};
static const rtk_fields player_fields = RTK_FIELDS(yard_player, player_members);
static const rtk_fields ball_field = {player_members, 1, sizeof(yard_player)};

static const rtk_field paint_members[] = {RTK_FIELD(yard_paint, coat, RTK_FIELD_U16)};
static const rtk_fields paint_fields = RTK_FIELDS(yard_paint, paint_members);

static const rtk_field state_members[] = {
    RTK_FIELD(yard_state, commands, RTK_FIELD_U16),
    RTK_FIELD(yard_state, command_digest, RTK_FIELD_U64),
    RTK_FIELD(yard_state, level, RTK_FIELD_U8),
    RTK_FIELD(yard_state, input_digest, RTK_FIELD_U64),
    RTK_STRUCT_ARRAY_FIELD(yard_state, players, &player_fields),
    RTK_ARRAY_FIELD(yard_state, crates, RTK_FIELD_ID),
    RTK_STRUCT_ARRAY_FIELD(yard_state, paint, &paint_fields),
};
static const rtk_fields state_fields = RTK_FIELDS(yard_state, state_members);
static const rtk_fields kept_fields = {state_members, 2, sizeof(yard_state)};

static const rtk_field shared_members[] = {
    RTK_FIELD(yard_state, level, RTK_FIELD_U8),
    RTK_STRUCT_ARRAY_FIELD(yard_state, players, &ball_field),
    RTK_ARRAY_FIELD(yard_state, crates, RTK_FIELD_ID),
};
static const rtk_fields shared_fields = RTK_FIELDS(yard_state, shared_members);

static void fire(rtk_world *world, yard_player *player, rtk_seat seat) {
    rtk_body_def def = rtk_body_defaults();
    if (player->jammed || rtk_body_get_pose(world, player->ball, &def.pose) != RTK_OK) {
        return;
    }
    rtk_shape_def shape = rtk_sphere(RTK_MILLI(100));
    def.properties.owner = seat;
    def.pose.position.y += RTK_INT(1);
    def.velocity = rtk_vec3_make(RTK_INT(1), RTK_INT(4), 0);
    (void)rtk_body_destroy(world, player->shot);
    (void)rtk_body_create(world, &def, &shape, 1, &player->shot);
    player->shots++;
}

static void play_seat(rtk_world *world, yard_state *yard, const rtk_frame *frame, rtk_seat seat) {
    yard_player *player = &yard->players[seat];
    const yard_input *input = rtk_frame_input(frame, seat);
    if (rtk_frame_joined(frame, seat)) {
        player->joins++;
        player->joined_at = rtk_frame_number(frame);
    }
    if (rtk_frame_left(frame, seat)) {
        player->left_at = rtk_frame_number(frame);
    }
    if (input == NULL) {
        return;
    }
    yard->input_digest = yard->input_digest * 31 + rtk_fields_hash(&input_fields, input);
    rtk_wide3 force = {(rtk_wide)input->x * fix16_one / 2, 0, (rtk_wide)input->z * fix16_one / 2};
    (void)rtk_body_add_force(world, player->ball, force);
    if (input->fire) {
        fire(world, player, seat);
    }
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    yard_state *yard = state;
    for (rtk_seat seat = 0; seat < YARD_SEATS; seat++) {
        play_seat(world, yard, frame, seat);
    }
    uint32_t count = 0;
    const rtk_command *commands = rtk_frame_commands(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        yard->commands++;
        yard->command_digest += (uint64_t)(commands[i].seat + 2) * 1000000;
        for (uint32_t at = 0; at < commands[i].size; at++) {
            yard->command_digest += commands[i].bytes[at];
        }
    }
}

static void release_fire(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    ((yard_input *)input)->fire = false;
}

rtk_game yard_game(uint32_t seats) {
    rtk_game game = rtk_game_defaults();
    game.id = 0x59415244;
    game.tick = tick;
    game.predict = release_fire;
    game.state = &state_fields;
    game.input = &input_fields;
    game.seats = seats;
    return game;
}

static void *find_paint(void *state, rtk_id body, void *user) {
    (void)user;
    yard_state *yard = state;
    for (uint32_t i = 0; i < YARD_CRATES; i++) {
        if (yard->crates[i] == body) {
            return &yard->paint[i];
        }
    }
    return NULL;
}

rtk_sharing yard_sharing(void) {
    return (rtk_sharing){.kept = &kept_fields,
                         .shared = &shared_fields,
                         .body = &paint_fields,
                         .find_body = find_paint};
}

rtk_status yard_add_box(rtk_world *world, rtk_body_type type, rtk_vec3 half, rtk_vec3 at,
                        rtk_id *id) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_box(half);
    def.properties.type = type;
    def.pose.position = at;
    return rtk_body_create(world, &def, &shape, 1, id);
}

static rtk_vec3 metres(int32_t x, int32_t y, int32_t z) {
    return rtk_vec3_make(x * fix16_one, y * fix16_one, z * fix16_one);
}

static rtk_status add_scenery(rtk_world *world, yard_state *state) {
    rtk_status status =
        yard_add_box(world, RTK_BODY_STATIC, metres(200, 1, 200), metres(0, -1, 0), NULL);
    for (int32_t side = -9; side <= 9 && status == RTK_OK; side += 18) {
        status = yard_add_box(world, RTK_BODY_STATIC, metres(1, 4, 8), metres(side, 4, 0), NULL);
        if (status == RTK_OK) {
            status =
                yard_add_box(world, RTK_BODY_STATIC, metres(8, 4, 1), metres(0, 4, side), NULL);
        }
    }
    const fix16_t half = RTK_MILLI(400);
    for (int32_t i = 0; i < YARD_CRATES && status == RTK_OK; i++) {
        status = yard_add_box(world, RTK_BODY_DYNAMIC, rtk_vec3_make(half, half, half),
                              rtk_vec3_make(0, (2 * i + 1) * half, 0), &state->crates[i]);
    }
    return status;
}

rtk_status yard_create(uint32_t seats, uint32_t hz, const rtk_allocator *allocator,
                       rtk_world **world, yard_state *state) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.hz = hz;
    def.settings.seed = 77;
    def.allocator = allocator != NULL ? *allocator : def.allocator;
    *state = (yard_state){.level = 1};
    rtk_status status = rtk_world_create(&def, world);
    status = status == RTK_OK ? add_scenery(*world, state) : status;
    for (int32_t seat = 0; seat < (int32_t)seats && status == RTK_OK; seat++) {
        rtk_body_def ball = rtk_body_defaults();
        rtk_shape_def shape = rtk_sphere(RTK_MILLI(500));
        shape.rolling_resistance = RTK_MILLI(100);
        ball.properties.owner = seat;
        ball.properties.mass = RTK_INT(5);
        ball.pose.position = metres(3 * (seat / 2) - 4, 0, seat % 2 == 0 ? -4 : 4);
        ball.pose.position.y = RTK_MILLI(500);
        status = rtk_body_create(*world, &ball, &shape, 1, &state->players[seat].ball);
    }
    return status;
}

void yard_script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    rtk_random random = rtk_random_stream((frame + 7 * (uint64_t)seat) / 20, (uint64_t)seat);
    yard_input *stick = input;
    stick->x = (int8_t)rtk_random_between(&random, -127, 127);
    stick->z = rtk_random_between(&random, -127, 127);
    stick->noise = (uint16_t)rtk_random_next(&random);
}

void yard_script_with_shots(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script(input, frame, seat, user);
    ((yard_input *)input)->fire = frame % YARD_FRAMES_BETWEEN_SHOTS == (uint64_t)seat;
}
