#include "rink.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(void *user, size_t size) {
    counting_memory *memory = user;
    if (++memory->calls == memory->fail_at) {
        return NULL;
    }
    memory->live++;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((counting_memory *)user)->live--;
    free(block);
}

rtk_allocator counting_allocator(counting_memory *memory) {
    return (rtk_allocator){allocate, release, memory};
}

static rtk_pose home_of(rtk_seat seat) {
    rtk_pose pose = rtk_pose_identity();
    pose.position = (rtk_vec3){seat * RINK_SPACING, RTK_HALF, 0};
    return pose;
}

static void create_ball(rtk_world *world, rink_state *game, rtk_seat seat) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.owner = seat;
    def.pose = home_of(seat);
    rtk_shape_def shape = rtk_sphere(RTK_HALF);
    shape.friction = 0;
    (void)rtk_body_create(world, &def, &shape, 1, &game->balls[seat]);
}

static void create_crate(rtk_world *world, rink_state *game, rtk_seat seat, uint8_t tag) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.owner = seat;
    def.properties.tag = tag;
    def.pose = home_of(seat);
    def.pose.position.z = RTK_INT(-3);
    rtk_shape_def shape = rtk_box((rtk_vec3){RTK_HALF, RTK_HALF, RTK_HALF});
    (void)rtk_body_destroy(world, game->crate);
    (void)rtk_body_create(world, &def, &shape, 1, &game->crate);
}

static void steer(rtk_world *world, rtk_id ball, const rink_input *input) {
    rtk_body_state state;
    if (input->speed != 0) {
        (void)rtk_body_set_velocity(world, ball, (rtk_vec3){RTK_INT(input->speed), 0, 0},
                                    (rtk_vec3){0});
    }
    if (input->shift != 0 && rtk_body_get_state(world, ball, &state) == RTK_OK) {
        state.center.z += rtk_fine_from_fix16(input->shift);
        (void)rtk_body_set_state(world, ball, &state);
    }
}

static void play_seat(rtk_world *world, rink_state *game, rtk_frame *frame, rtk_seat seat) {
    const rink_input *input = rtk_frame_input(frame, seat);
    if (rtk_frame_joined(frame, seat)) {
        create_ball(world, game, seat);
    } else if (rtk_frame_left(frame, seat)) {
        (void)rtk_body_destroy(world, game->balls[seat]);
        game->leaves++;
    }
    if (input == NULL) {
        return;
    }
    steer(world, game->balls[seat], input);
    if (input->go_home) {
        (void)rtk_body_teleport(world, game->balls[seat], home_of(seat));
    }
    if (input->crate != 0) {
        create_crate(world, game, seat, input->crate);
    }
    if (input->honk) {
        game->honks++;
        game->tally[rtk_frame_number(frame) * 97 % RINK_TALLY_SIZE]++;
        rtk_frame_emit(frame, (rtk_game_event){.kind = RINK_HONK, .key = (uint64_t)seat});
    }
    game->commands += input->undescribed;
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    rink_state *game = state;
    for (rtk_seat seat = 0; seat < RINK_SEATS; seat++) {
        play_seat(world, game, frame, seat);
    }
    uint32_t count = 0;
    const rtk_command *commands = rtk_frame_commands(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        game->commands = game->commands * 1000 + (uint32_t)(commands[i].seat + 1) * 100 +
                         commands[i].size * 10 + commands[i].bytes[0];
    }
}

static void predict(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    rink_input *guess = input;
    *guess = (rink_input){.speed = guess->speed};
}

rtk_game rink_game(void) {
    static const rtk_field input_members[] = {
        RTK_FIELD(rink_input, speed, RTK_FIELD_I8),  RTK_FIELD(rink_input, shift, RTK_FIELD_FIX16),
        RTK_FIELD(rink_input, honk, RTK_FIELD_BOOL), RTK_FIELD(rink_input, go_home, RTK_FIELD_BOOL),
        RTK_FIELD(rink_input, crate, RTK_FIELD_U8),
    };
    static const rtk_field state_members[] = {
        RTK_FIELD(rink_state, honks, RTK_FIELD_U8),
        RTK_ARRAY_FIELD(rink_state, balls, RTK_FIELD_ID),
        RTK_FIELD(rink_state, leaves, RTK_FIELD_U16),
        RTK_FIELD(rink_state, crate, RTK_FIELD_ID),
        RTK_FIELD(rink_state, commands, RTK_FIELD_U32),
        RTK_BYTES_FIELD(rink_state, tally),
    };
    static const rtk_fields input = RTK_FIELDS(rink_input, input_members);
    static const rtk_fields state = RTK_FIELDS(rink_state, state_members);
    return (rtk_game){.id = 42,
                      .tick = tick,
                      .predict = predict,
                      .state = &state,
                      .input = &input,
                      .seats = RINK_SEATS};
}

rtk_timeline_def rink_defaults(void) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = rink_game();
    return def;
}

rtk_id rink_add(rtk_world *world, rtk_body_type type, rtk_vec3 position, bool sensor) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.pose.position = position;
    rtk_shape_def shape = rtk_box((rtk_vec3){RTK_HALF, RTK_HALF, RTK_HALF});
    shape.sensor = sensor;
    rtk_id id = 0;
    if (rtk_body_create(world, &def, &shape, 1, &id) != RTK_OK) {
        ck_abort_msg("a cube was refused");
    }
    return id;
}

void rink_build(rink *game) {
    *game = (rink){0};
    rtk_world_def def = rtk_world_defaults();
    def.allocator = counting_allocator(&game->memory);
    assert_ok(rtk_world_create(&def, &game->world));
    rtk_body_def floor = rtk_body_defaults();
    floor.properties.type = RTK_BODY_STATIC;
    floor.pose.position.y = -RTK_ONE;
    rtk_shape_def slab = rtk_box((rtk_vec3){RTK_INT(500), RTK_ONE, RTK_INT(500)});
    assert_ok(rtk_body_create(game->world, &floor, &slab, 1, NULL));
}

void rink_start(rink *game, const rtk_timeline_def *def) {
    rtk_timeline_def plan = def != NULL ? *def : rink_defaults();
    plan.world = game->world;
    plan.state = &game->state;
    assert_ok(rtk_timeline_create(&plan, &game->timeline));
}

void rink_open(rink *game, const rtk_timeline_def *def) {
    rink_build(game);
    rink_start(game, def);
}

void rink_close(rink *game) {
    rtk_timeline_destroy(game->timeline);
    rtk_world_destroy(game->world);
    ck_assert_int_eq(game->memory.live, 0);
}

rink_input rink_script(uint64_t frame, rtk_seat seat) {
    rtk_random stick = rtk_random_stream(frame / 5, (uint64_t)seat);
    rtk_random buttons = rtk_random_stream(frame, (uint64_t)seat + RINK_SEATS);
    rink_input input = {.speed = (int8_t)rtk_random_between(&stick, -12, 12)};
    input.honk = rtk_random_below(&buttons, 6) == 0;
    input.go_home = rtk_random_below(&buttons, 40) == 0;
    input.crate = rtk_random_below(&buttons, 30) == 0 ? 1 : 0;
    return input;
}

void must(rtk_status status) {
    if (status != RTK_OK) {
        ck_abort_msg("%s", rtk_status_message(status));
    }
}

void rink_set(rink *game, uint64_t frame, rtk_seat seat, rink_input input) {
    must(rtk_timeline_set_input(game->timeline, frame, seat, &input));
}

void rink_advance(rink *game, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        must(rtk_timeline_advance(game->timeline));
    }
}

void rink_settle(rink *game) {
    must(rtk_timeline_resimulate(game->timeline, UINT32_MAX, NULL));
}

void rink_confirm_all(rink *game) {
    rink_settle(game);
    must(rtk_timeline_confirm(game->timeline, rink_frames(game).present));
}

void rink_set_script(rink *game, uint64_t frame) {
    for (rtk_seat seat = 0; seat < RINK_SEATS; seat++) {
        rink_set(game, frame, seat, rink_script(frame, seat));
    }
}

void rink_play(rink *game, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        rink_set_script(game, rink_frames(game).present);
        rink_advance(game, 1);
        rink_confirm_all(game);
    }
}

void rink_play_late(rink *game, uint32_t frames, uint32_t lag) {
    for (uint32_t i = 0; i < frames; i++) {
        rink_advance(game, 1);
        rtk_timeline_frames now = rink_frames(game);
        if (now.present - now.confirmed >= lag) {
            rink_set_script(game, now.confirmed);
            rink_settle(game);
            must(rtk_timeline_confirm(game->timeline, now.confirmed + 1));
        }
    }
}

void rink_catch_up(rink *game) {
    rtk_timeline_frames now = rink_frames(game);
    for (uint64_t frame = now.confirmed; frame < now.present; frame++) {
        rink_set_script(game, frame);
    }
    rink_confirm_all(game);
}

rtk_timeline_frames rink_frames(const rink *game) {
    return rtk_timeline_get_frames(game->timeline);
}

uint64_t rink_hash(rink *game) {
    uint64_t hash = 0;
    must(rtk_timeline_hash(game->timeline, rink_frames(game).present, &hash));
    return hash;
}

uint64_t rink_script_hash(uint32_t frames) {
    rink game;
    rink_open(&game, NULL);
    rink_play(&game, frames);
    uint64_t hash = rink_hash(&game);
    rink_close(&game);
    return hash;
}

blob rink_save(rink *game) {
    uint64_t frame = rink_frames(game).confirmed;
    blob saved = {0};
    ck_assert_int_eq(rtk_timeline_save(game->timeline, frame, NULL, 0, &saved.size),
                     RTK_BUFFER_TOO_SMALL);
    saved.bytes = malloc(saved.size);
    assert_ok(rtk_timeline_save(game->timeline, frame, saved.bytes, saved.size, NULL));
    return saved;
}

blob finish_recording(rtk_recorder *recorder) {
    assert_ok(rtk_recorder_finish(recorder));
    blob copy = {0};
    const void *bytes = rtk_recorder_bytes(recorder, &copy.size);
    copy.bytes = malloc(copy.size);
    memcpy(copy.bytes, bytes, copy.size);
    rtk_recorder_destroy(recorder);
    return copy;
}
