#include "tests/net/party.h"

#include <stdlib.h>

#include "tests/support/geometry.h"

enum {
    FPS = 60,
    PATIENCE_US = 20000000,
    ROUNDS_PER_COMMAND = 12,
    SLOW_DOWNLOAD = 6000, /* bytes a second, so that a join or a level takes a while */
};

/* The game: each seat pushes a bouncing ball */

typedef struct stick {
    int8_t x;
} stick;

static const rtk_field input_members[] = {RTK_FIELD(stick, x, RTK_FIELD_I8)};
static const rtk_fields input_fields = RTK_FIELDS(stick, input_members);

static const rtk_field state_members[] = {
    RTK_ARRAY_FIELD(party_state, heard, RTK_FIELD_U32),
    RTK_FIELD(party_state, out_of_turn, RTK_FIELD_U32),
    RTK_FIELD(party_state, digest, RTK_FIELD_U64),
    RTK_ARRAY_FIELD(party_state, departures, RTK_FIELD_U32),
    RTK_FIELD(party_state, level, RTK_FIELD_U8),
    RTK_ARRAY_FIELD(party_state, balls, RTK_FIELD_ID),
};
static const rtk_fields state_fields = RTK_FIELDS(party_state, state_members);
static const rtk_fields kept_fields = {state_members, 4, sizeof(party_state)};

static uint64_t mix(uint64_t digest, uint64_t value) {
    return (digest + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
}

/* A command is its machine, and the two bytes of its number. */
static void hear(party_state *state, rtk_frame *frame, const rtk_command *command) {
    uint8_t from = command->bytes[0];
    uint32_t number = command->bytes[1] | (uint32_t)command->bytes[2] << 8;
    state->out_of_turn += number != state->heard[from]++;
    state->digest = mix(state->digest, rtk_frame_number(frame) * PARTY_MACHINES + from);
    rtk_frame_emit(frame, (rtk_game_event){.key = number, .kind = from});
}

static void tick(rtk_world *world, void *memory, rtk_frame *frame, void *user) {
    (void)user;
    party_state *state = memory;
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        const stick *input = rtk_frame_input(frame, seat);
        state->departures[seat] += rtk_frame_left(frame, seat);
        if (input != NULL) {
            state->digest = mix(state->digest, (uint8_t)input->x);
            rtk_wide3 force = {(rtk_wide)input->x * fix16_one / 64, 0, 0};
            (void)rtk_body_add_force(world, state->balls[seat], force);
        }
    }
    uint32_t count = 0;
    const rtk_command *commands = rtk_frame_commands(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        hear(state, frame, &commands[i]);
    }
}

static void script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    rtk_random random = rtk_random_stream((frame + 7 * (uint64_t)seat) / 40, (uint64_t)seat);
    ((stick *)input)->x = (int8_t)rtk_random_between(&random, -127, 127);
}

/* Each level has a hull of its own, which must be downloaded. */
static rtk_world *make_level(party_state *state, uint8_t level) {
    rtk_world *world = NULL;
    rtk_world_def def = rtk_world_defaults();
    assert_ok(rtk_world_create(&def, &world));
    *state = (party_state){.level = level};
    rtk_body_def body = rtk_body_defaults();
    body.properties.type = RTK_BODY_STATIC;
    rtk_shape_def shape = rtk_box(rtk_vec3_make(RTK_INT(500), RTK_INT(1), RTK_INT(50)));
    assert_ok(rtk_body_create(world, &body, &shape, 1, NULL));
    shape = rtk_baked_shape(stock_geometry(RTK_SHAPE_HULL, level), UNSCALED);
    body.pose.position.z = RTK_INT(-20);
    assert_ok(rtk_body_create(world, &body, &shape, 1, NULL));
    for (int32_t seat = 0; seat < PARTY_SEATS; seat++) {
        body = rtk_body_defaults();
        body.properties.mass = RTK_INT(1);
        body.properties.owner = seat;
        body.pose.position = rtk_vec3_make(0, (3 + seat) * fix16_one, 3 * seat * fix16_one);
        shape = rtk_sphere(RTK_MILLI(500));
        shape.restitution = RTK_MILLI(950);
        assert_ok(rtk_body_create(world, &body, &shape, 1, &state->balls[seat]));
    }
    return world;
}

/* The party */

party *party_create(uint32_t players, uint64_t seed) {
    party *test = calloc(1, sizeof *test);
    ck_assert_ptr_nonnull(test);
    test->random = rtk_random_stream(seed, 0);
    test->def = rtk_rig_defaults();
    test->def.network.seed = seed;
    test->def.network.conditions =
        (rtk_conditions){.round_trip_us = 100000, .jitter_us = 10000, .loss = 5 * RTK_PERCENT};
    rtk_host_def *host = &test->def.host;
    host->game = (rtk_game){
        .tick = tick, .state = &state_fields, .input = &input_fields, .seats = PARTY_SEATS};
    host->sharing = (rtk_sharing){.kept = &kept_fields, .shared = &state_fields};
    host->world = make_level(&test->state, 0);
    host->state = &test->state;
    host->start_players = players;
    host->snapshot_rate = SLOW_DOWNLOAD;
    host->migrate = true;
    test->client_def = rtk_client_defaults();
    test->client_def.game = host->game;
    test->client_def.sharing = host->sharing;
    test->client_def.read_input = script;
    return test;
}

void party_destroy(party *test) {
    for (uint32_t i = 0; i < test->count; i++) {
        rtk_recorder_destroy(test->machines[i].recorder);
    }
    rtk_rig_destroy(test->rig);
    rtk_world_destroy(test->def.host.world);
    free(test);
}

machine *party_join(party *test, uint32_t players) {
    if (test->rig == NULL) {
        assert_ok(rtk_rig_create(&test->def, &test->rig));
    }
    machine *one = &test->machines[test->count];
    rtk_client_def def = test->client_def;
    def.players = one->players = players;
    assert_ok(rtk_rig_join(test->rig, &def, test->count == 0 && !test->dedicated, &one->player));
    test->count++;
    return one;
}

uint64_t party_now_us(const party *test) {
    return rtk_rig_now_us(test->rig);
}

uint32_t party_draw(party *test, uint64_t below) {
    return rtk_random_below(&test->random, (uint32_t)below);
}

rtk_host *party_host(const party *test) {
    return rtk_rig_host(test->rig);
}

machine *party_hosting_machine(party *test) {
    const rtk_rig_player *successor = rtk_rig_successor(test->rig);
    for (uint32_t i = 0; i < test->count; i++) {
        if (test->machines[i].player == successor) {
            return &test->machines[i];
        }
    }
    return test->dedicated ? NULL : &test->machines[0];
}

void party_change_level(party *test) {
    const party_state *now = rtk_timeline_state(rtk_host_timeline(party_host(test)));
    party_state next;
    rtk_world *world = make_level(&next, (uint8_t)(now->level + 1));
    assert_ok(rtk_host_replace_world(party_host(test), world, &next));
    rtk_world_destroy(world);
}

void party_set_fault(party *test, machine *one, rtk_simnet_fault fault) {
    assert_ok(rtk_rig_set_fault(test->rig, one != NULL ? one->player : NULL, fault));
    if (one != NULL) {
        one->gone = fault == RTK_FAULT_CRASH;
    }
}

void party_quit(party *test, machine *one) {
    assert_ok(rtk_rig_quit(test->rig, one != NULL ? one->player : NULL));
    if (one != NULL) {
        one->gone = true;
    }
}

rtk_client_info machine_info(const machine *one) {
    return rtk_client_get_info(one->player->client);
}

rtk_net_stats machine_stats(const machine *one) {
    return rtk_client_get_stats(one->player->client);
}

static rtk_timeline *timeline_of(const machine *one) {
    return rtk_client_timeline(one->player->client);
}

const party_state *machine_state(const machine *one) {
    return rtk_timeline_state(timeline_of(one));
}

bool machine_survives(const machine *one) {
    return !one->gone && machine_info(one).phase != RTK_PHASE_CLOSED;
}

/* Watching. Check's own assertions cost a system call each, so these only speak up to fail. */

#define EXPECT(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

static void watch_events(machine *one) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(one->player->client, &count);
    for (uint32_t i = 0; i < count; i++) {
        one->events[events[i].kind]++;
        one->last[events[i].kind] = events[i];
        if (events[i].kind == RTK_NET_READY) {
            one->admitted = machine_info(one);
            one->first_frame = rtk_timeline_get_frames(timeline_of(one)).confirmed;
            (void)rtk_recorder_create(timeline_of(one), NULL, &one->recorder);
        }
    }
}

static void watch_frames(const party *test, machine *one) {
    rtk_timeline *timeline = timeline_of(one);
    uint64_t frame = rtk_timeline_get_frames(timeline).confirmed;
    EXPECT(frame < PARTY_FRAMES, "the match is too long");
    EXPECT(frame >= one->confirmed || one->may_go_back, "machine %d went back from frame %d to %d",
           (int)(one - test->machines), (int)one->confirmed, (int)frame);
    if (frame == one->confirmed) {
        return;
    }
    uint64_t wait_us =
        one->confirmed > one->first_frame ? party_now_us(test) - one->confirmed_us : 0;
    one->longest_wait_us = wait_us > one->longest_wait_us ? wait_us : one->longest_wait_us;
    one->confirmed = frame;
    one->confirmed_us = party_now_us(test);
    if (rtk_timeline_visit(timeline, frame) == RTK_OK) {
        (void)rtk_timeline_hash(timeline, frame, &one->hashes[machine_state(one)->level][frame]);
        rtk_timeline_end_visit(timeline);
    }
}

static void watch_ledger(machine *one) {
    for (uint32_t i = 0; i < one->player->notice_count; i++) {
        const rtk_notice *notice = &one->player->notices[i];
        EXPECT(notice->serial < sizeof one->verdicts, "there are too many events");
        bool is_first = notice->verdict == RTK_VERDICT_PREDICTED;
        EXPECT(one->verdicts[notice->serial] == (is_first ? 0 : 1 + RTK_VERDICT_PREDICTED),
               "the verdict on an event of frame %d has changed", (int)notice->frame);
        one->verdicts[notice->serial] = (uint8_t)(1 + notice->verdict);
        if (notice->verdict == RTK_VERDICT_CONFIRMED) {
            one->notices[notice->frame] += notice->from_game
                                               ? mix(notice->game.kind, notice->game.key << 8)
                                               : mix(0, notice->physics.kind);
        }
    }
}

static void send_command(party *test, machine *one) {
    uint8_t bytes[] = {(uint8_t)(one - test->machines), (uint8_t)one->sent,
                       (uint8_t)(one->sent >> 8)};
    if (!test->quiet && party_draw(test, ROUNDS_PER_COMMAND) == 0) {
        one->sent += rtk_client_send_command(one->player->client, 0, bytes, sizeof bytes) == RTK_OK;
    }
}

static void check_update(const party *test, const machine *one, rtk_status status) {
    bool closed = one != NULL && one->may_close && status == machine_info(one).reason;
    EXPECT(status == RTK_OK || closed || (status == RTK_NO_MEMORY && test->may_lack_memory),
           "machine %d at %d ms: %s", one != NULL ? (int)(one - test->machines) : -1,
           (int)(party_now_us(test) / 1000), rtk_status_message(status));
}

static void update(party *test, machine *one, uint64_t now_us) {
    if (one->gone || (one->period_us != 0 && now_us - one->updated_us < one->period_us)) {
        return;
    }
    one->updated_us = now_us;
    check_update(test, one, rtk_rig_update(test->rig, one->player, now_us));
    watch_events(one);
    watch_frames(test, one);
    watch_ledger(one);
    send_command(test, one);
}

void party_round(party *test) {
    uint64_t start_us = test->round++ * SECOND / FPS;
    if (test->dedicated) {
        check_update(test, NULL, rtk_rig_update(test->rig, NULL, start_us));
    }
    for (uint32_t i = 0; i < test->count; i++) {
        update(test, &test->machines[i], start_us + SECOND / FPS * i / PARTY_MACHINES);
    }
}

void party_run(party *test, uint64_t duration_us) {
    for (uint64_t left = duration_us * FPS / SECOND; left > 0; left--) {
        party_round(test);
    }
}

typedef bool condition(const machine *one);

static bool holds_for_all(const party *test, condition *holds) {
    bool all = true;
    for (const machine *one = test->machines; one < test->machines + test->count; one++) {
        all &= !machine_survives(one) || holds(one);
    }
    return all;
}

static void run_until(party *test, condition *holds, const char *what) {
    for (uint64_t limit_us = party_now_us(test) + PATIENCE_US; !holds_for_all(test, holds);) {
        EXPECT(party_now_us(test) < limit_us, "not everyone %s by %d ms", what,
               (int)(limit_us / 1000));
        party_round(test);
    }
}

static bool has_played(const machine *one) {
    return one->confirmed > one->first_frame;
}

static bool is_in_touch(const machine *one) {
    return machine_info(one).connected && !machine_info(one).reconnecting;
}

static bool has_ended(const machine *one) {
    return machine_info(one).phase == RTK_PHASE_ENDED;
}

void party_start(party *test) {
    while (test->count < test->def.host.start_players) {
        party_join(test, 1);
    }
    run_until(test, has_played, "has started");
}

void party_await_new_host(party *test, const rtk_host *old) {
    for (uint64_t limit_us = party_now_us(test) + PATIENCE_US; party_host(test) == old;) {
        EXPECT(party_now_us(test) < limit_us, "nobody has taken over");
        party_round(test);
    }
    run_until(test, is_in_touch, "has found the new host");
}

/* The end */

static void compare(const machine *one, const machine *other) {
    bool whole = one->events[RTK_NET_REPAIRED] + other->events[RTK_NET_REPAIRED] == 0;
    uint64_t first = one->first_frame > other->first_frame ? one->first_frame : other->first_frame;
    for (uint64_t frame = first; frame <= one->confirmed; frame++) {
        for (uint32_t level = 0; level < PARTY_LEVELS; level++) {
            uint64_t own = one->hashes[level][frame];
            uint64_t theirs = other->hashes[level][frame];
            EXPECT(own == 0 || theirs == 0 || own == theirs, "frame %d differs", (int)frame);
        }
        EXPECT(!whole || one->notices[frame] == other->notices[frame],
               "the confirmed events of frame %d differ", (int)frame);
    }
}

static void check_recording(const party *test, const machine *one, rtk_checked_frame last) {
    ck_assert_ptr_nonnull(one->recorder);
    assert_ok(rtk_recorder_finish(one->recorder));
    rtk_replay_def def = rtk_replay_defaults();
    def.data = rtk_recorder_bytes(one->recorder, &def.size);
    def.game = &test->def.host.game;
    rtk_replay *replay = NULL;
    assert_ok(rtk_replay_create(&def, &replay, NULL));
    assert_ok(rtk_replay_verify(replay, NULL));
    ck_assert_uint_eq(rtk_replay_get_info(replay).first_frame, one->first_frame);
    ck_assert_uint_eq(rtk_replay_get_progress(replay).frame, last.frame);
    ck_assert_uint_eq(rtk_replay_get_progress(replay).recorded_hash, last.hash);
    rtk_replay_destroy(replay);
}

static void check_view(const machine *one) {
    rtk_id ball = machine_state(one)->balls[0];
    rtk_pose shown;
    rtk_pose real;
    assert_ok(rtk_view_get_pose(one->player->view, ball, &shown));
    assert_ok(rtk_body_get_pose(rtk_timeline_world(timeline_of(one)), ball, &real));
    ck_assert_int_lt(abs(shown.position.x - real.position.x), RTK_MILLI(10));
}

static void check_survivor(const party *test, const machine *one, rtk_checked_frame last) {
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(timeline_of(one), last.frame, &hash));
    ck_assert_uint_eq(hash, last.hash);
    ck_assert_uint_eq(machine_stats(one).desyncs, 0);
    ck_assert_uint_eq(machine_state(one)->out_of_turn, 0);
    ck_assert_uint_eq(machine_state(one)->heard[one - test->machines], one->sent);
    check_view(one);
    if (one->may_go_back) {
        return;
    }
    if (!test->may_lack_memory) {
        check_recording(test, one, last);
    }
    for (const machine *other = test->machines; other < one; other++) {
        if (machine_survives(other) && !other->may_go_back) {
            compare(one, other);
        }
    }
}

void party_finish(party *test) {
    run_until(test, has_played, "plays");
    test->quiet = true;
    party_run(test, SECOND); /* for the last commands, and several resends of them */
    rtk_host_end(party_host(test));
    run_until(test, has_ended, "has ended");
    party_run(test, SECOND); /* for the views to settle */
    rtk_checked_frame last = rtk_host_get_info(party_host(test)).checked;
    for (const machine *one = test->machines; one < test->machines + test->count; one++) {
        if (machine_survives(one)) {
            check_survivor(test, one, last);
        }
    }
}
