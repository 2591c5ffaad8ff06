/* Joining and playing at any world size, tick rate and round trip. */
#include <retick/snapshot.h>

#include "tests/net/rig.h"

enum {
    PEBBLES_IN_A_ROW = 400,
    DEFAULT_RATE = 500000,
};

static const uint32_t tick_rates[] = {10, 60, 144, 240};

static rig test;

static void set_hz(rtk_world *world, uint32_t hz) {
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.hz = hz;
    assert_ok(rtk_world_set_settings(world, &settings));
}

static void init_yard(uint32_t hz, uint32_t round_trip_ms, uint32_t loss_percent) {
    rig_init(&test, 2,
             (rtk_conditions){.round_trip_us = round_trip_ms * 1000,
                              .jitter_us = 10000,
                              .loss = loss_percent * RTK_PERCENT});
    set_hz(test.def.world, hz);
    test.def.start_players = 1;
}

/* Static bodies make a world large, and cost nothing to step. */
static void add_pebbles(rtk_world *world, int32_t count) {
    const fix16_t half = RTK_MILLI(100);
    for (int32_t i = 0; i < count; i++) {
        rtk_vec3 at = rtk_vec3_make(i % PEBBLES_IN_A_ROW * RTK_ONE, RTK_INT(-10),
                                    i / PEBBLES_IN_A_ROW * RTK_ONE);
        assert_ok(yard_add_box(world, RTK_BODY_STATIC, rtk_vec3_make(half, half, half), at, NULL));
    }
}

static double world_size(void) {
    return (double)rtk_world_snapshot_size(test.def.world);
}

static void download_in(double seconds) {
    test.def.snapshot_rate = (uint32_t)(world_size() / seconds);
}

static void assert_plays(const guest *one) {
    uint64_t late = rig_peer(&test, one).stats.late_inputs;
    uint64_t inputs = rig_peer(&test, one).stats.inputs;
    rig_run(&test, 2);
    rtk_net_stats stats = rig_peer(&test, one).stats;
    ck_assert_uint_ge(stats.inputs - inputs, guest_info(one).hz * 19 / 10);
    ck_assert_uint_le(stats.late_inputs - late, 1 + (stats.inputs - inputs) / 50);
    ck_assert_uint_eq(one->events.count[RTK_NET_READY], 1);
    ck_assert_uint_eq(stats.desyncs + stats.repairs, 0);
}

/* Tick rates */

START_TEST(the_defaults_suit_every_tick_rate) {
    uint32_t hz = tick_rates[_i % 4];
    init_yard(hz, _i / 4 % 2 == 0 ? 150 : 300, 5);
    test.def.mode = _i / 8 == 0 ? RTK_MODE_INPUTS : RTK_MODE_STATE;
    test.def.start_players = 2;
    rig_start(&test);
    rig_run(&test, 4);
    for (int i = 0; i < 2; i++) {
        const guest *one = &test.guests[i];
        assert_plays(one);
        ck_assert_uint_eq(guest_stats(one).stalled_ticks, 0);
        ck_assert_uint_ge(guest_info(one).max_prediction, hz / 2); /* half a second */
    }
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_fast_match_keeps_time_on_machines_that_draw_slowly) {
    init_yard(240, 100, 0);
    rig_start(&test);
    uint64_t first = rig_frame(&test);
    for (int i = 0; i < 10 * RIG_FPS; i++) {
        test.host_frozen = i % 6 != 5;
        test.guests[0].frozen = i % 3 != 2;
        rig_round(&test);
    }
    ck_assert_double_eq_tol((double)(rig_frame(&test) - first), 10 * 240, 24);
    ck_assert_uint_eq(guest_stats(&test.guests[0]).stalled_ticks, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_limit_that_the_game_sets_holds_at_any_tick_rate) {
    init_yard(240, 150, 0);
    test.client_def.max_prediction = 32;
    rig_start(&test);
    test.host_frozen = true;
    rig_run(&test, 1);
    rtk_timeline_frames frames = guest_frames(&test.guests[0]);
    ck_assert_uint_eq(frames.present - frames.confirmed, 32);
    rig_destroy(&test);
}
END_TEST

typedef struct wide_input {
    uint8_t bytes[RTK_MAX_NET_INPUT_SIZE];
} wide_input;

static void move_one_byte(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    ((wide_input *)input)->bytes[seat] = (uint8_t)(frame / 4);
}

START_TEST(large_inputs_that_change_little_keep_up_over_a_long_round_trip) {
    static const rtk_field members[] = {RTK_BYTES_FIELD(wide_input, bytes)};
    static const rtk_fields fields = RTK_FIELDS(wide_input, members);
    init_yard(240, 300, 0);
    test.def.game.input = &fields;
    test.def.game.tick = NULL;
    test.def.game.predict = NULL;
    test.def.start_players = 2;
    test.client_def.game = test.def.game;
    test.client_def.read_input = move_one_byte;
    rig_start(&test);
    rig_run(&test, 2);
    assert_plays(&test.guests[0]);
    ck_assert_uint_eq(guest_stats(&test.guests[0]).stalled_ticks, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* Late joins */

/* Leaves the joiner playing. It must have been sent the world only once. */
static void join_within(double seconds) {
    guest *late = rig_join(&test);
    uint32_t most_behind = 0;
    for (int round = 0; round < seconds * RIG_FPS; round++) {
        rig_round(&test);
        uint32_t behind = guest_info(late).frames_behind;
        most_behind = behind > most_behind ? behind : most_behind;
    }
    double download_frames = world_size() / test.def.snapshot_rate * guest_info(late).hz;
    ck_assert_double_ge(most_behind, 0.9 * download_frames - 4);
    assert_plays(late);
    ck_assert_uint_eq(test.state.players[1].joins, 1);
    ck_assert_uint_eq(test.events.count[RTK_NET_READY], 2);
}

START_TEST(a_download_may_take_any_time) {
    const double seconds = 40;
    init_yard(tick_rates[_i % 4], _i / 4 == 0 ? 20 : 400, 5);
    add_pebbles(test.def.world, 1000);
    download_in(seconds);
    test.client_def.read_input = idle_script;
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    join_within(seconds + 5);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(the_largest_worlds_are_joined_with_the_defaults) {
    init_yard(_i == 0 ? 240 : 60, 300, 1);
    add_pebbles(test.def.world, _i == 0 ? 40000 : 130000);
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    join_within(world_size() / DEFAULT_RATE + 6);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_higher_rate_helps_over_a_long_round_trip) {
    init_yard(60, 300, 0);
    add_pebbles(test.def.world, 20000);
    download_in(1);
    rig_host(&test);
    guest *one = rig_join(&test);
    /* The handshake, the first measure of the round trip, and the download. */
    rig_run(&test, 0.5 + 0.5 + 1 + 0.3);
    ck_assert_uint_eq(one->events.count[RTK_NET_READY], 1);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_client_whose_prediction_does_not_span_the_round_trip_still_joins) {
    init_yard(_i == 0 ? 60 : 240, 1200, 0);
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    join_within(8);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_slow_repair_or_level_is_sent_once) {
    const double seconds = 40;
    init_yard(240, 100, 0);
    add_pebbles(test.def.world, 1000);
    download_in(seconds);
    test.client_def.read_input = idle_script;
    rig_start(&test);
    guest *one = &test.guests[0];
    if (_i == 0) {
        assert_ok(rtk_client_corrupt(one->client, test.state.crates[3], rtk_vec3_make(100, 0, 0)));
    } else {
        assert_ok(rtk_host_replace_world(test.host, test.def.world, NULL));
    }
    rig_run(&test, seconds + 3);
    ck_assert_uint_eq(one->events.count[RTK_NET_REPAIRED], _i == 0);
    ck_assert_uint_eq(one->events.count[RTK_NET_WORLD_REPLACED], _i == 1);
    ck_assert_uint_gt(guest_frames(one).present, rig_frame(&test));
    ck_assert(_i == 0 || guest_stats(one).stalled_ticks == 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* The world is over its limit, or it runs fewer frames a second than the match does. */
START_TEST(a_join_that_cannot_succeed_fails_once_with_the_cause_on_both_sides) {
    rtk_status cause = _i == 0 ? RTK_MESSAGE_TOO_LARGE : RTK_FELL_BEHIND;
    init_yard(240, 100, 0);
    add_pebbles(test.def.world, 1000);
    download_in(2);
    test.client_def.read_input = idle_script;
    rig_start(&test);
    test.client_def.max_snapshot_bytes = _i == 0 ? 10000 : UINT32_MAX;
    test.client_def.max_steps = 2;
    guest *late = rig_join(&test);
    for (int i = 0; i < 150 && test.events.count[RTK_NET_LEFT] == 0; i++) {
        rig_run(&test, 1);
    }
    rig_assert_closed(late, cause);
    ck_assert_int_eq(test.events.last[RTK_NET_LEFT].reason, cause);
    ck_assert_uint_eq(late->events.count[RTK_NET_REPAIRED], 0);
    ck_assert_uint_eq(rtk_host_get_info(test.host).held, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* All at once, or one after another for three times as long as a download takes. */
START_TEST(sixty_four_joiners_share_their_checkpoints) {
    static meter memory;
    const double seconds = 4;
    rig_init_metered(&test, 1, rough, &memory);
    test.client_def.world.allocator = (rtk_allocator){0};
    add_pebbles(test.def.world, long_tests() ? 15000 : 3000);
    download_in(seconds);
    test.def.max_spectators = 64;
    test.def.start_players = 0;
    test.client_def.players = 0;
    rig_host(&test);
    assert_ok(rtk_host_start(test.host));
    rig_run(&test, 2);
    size_t before = memory.bytes;
    size_t most = 0;
    for (int round = 0; round < (_i == 0 ? 1.5 : 4.5) * seconds * RIG_FPS; round++) {
        while (test.count < 64 && round >= _i * 11 * (int)test.count) {
            rig_join(&test);
        }
        if (round % 10 == 0) {
            assert_ok(rtk_host_send_command(test.host, &round, sizeof round));
        }
        rig_round(&test);
        most = memory.bytes > most ? memory.bytes : most;
    }
    /* A checkpoint takes half as much again as its size, and a connection 16 KB. */
    double copies = _i == 0 ? 1 : 3;
    ck_assert_double_le((double)(most - before), (copies + 0.1) * 1.5 * world_size() + 64 * 16384);
    ck_assert_double_le((double)(memory.bytes - before), 0.1 * world_size() + 64 * 16384);
    rig_finish(&test);
    for (uint32_t i = 0; i < 64; i++) {
        ck_assert_int_eq(guest_info(&test.guests[i]).phase, RTK_PHASE_ENDED);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).desyncs, 0);
    }
    rig_destroy(&test);
}
END_TEST

/* While another is downloading, the level changes or the match ends. */
START_TEST(nobody_is_given_a_checkpoint_that_no_longer_leads_to_the_present) {
    init_yard(60, 100, 0);
    add_pebbles(test.def.world, 1000);
    download_in(3);
    test.client_def.players = 0;
    test.def.start_players = 0;
    test.def.timeout_us = _i == 0 ? 500000 : 15000000;
    rig_host(&test);
    assert_ok(rtk_host_start(test.host));
    rig_run(&test, 2);
    rig_join(&test);
    rig_run(&test, 0.5);
    if (_i == 0) {
        rtk_world *level = NULL;
        yard_state state;
        assert_ok(yard_create(2, 60, NULL, &level, &state));
        assert_ok(rtk_host_replace_world(test.host, level, &state));
        rtk_world_destroy(level);
    } else {
        rtk_host_end(test.host);
    }
    rig_run(&test, 0.7);
    guest *second = rig_join(&test);
    rig_run(&test, 4);
    rig_finish(&test);
    ck_assert_int_eq(guest_info(second).phase, RTK_PHASE_ENDED);
    ck_assert_uint_eq(guest_stats(second).desyncs, 0);
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_defaults_suit_every_tick_rate, 0, 16);
    tcase_add_test(tests, a_fast_match_keeps_time_on_machines_that_draw_slowly);
    tcase_add_test(tests, a_limit_that_the_game_sets_holds_at_any_tick_rate);
    tcase_add_test(tests, large_inputs_that_change_little_keep_up_over_a_long_round_trip);
    tcase_add_loop_test(tests, a_download_may_take_any_time, 0, 8);
    tcase_add_loop_test(tests, the_largest_worlds_are_joined_with_the_defaults, 0,
                        long_tests() ? 2 : 1);
    tcase_add_test(tests, a_higher_rate_helps_over_a_long_round_trip);
    tcase_add_loop_test(tests, a_client_whose_prediction_does_not_span_the_round_trip_still_joins,
                        0, 2);
    tcase_add_loop_test(tests, a_slow_repair_or_level_is_sent_once, 0, 2);
    tcase_add_loop_test(tests, a_join_that_cannot_succeed_fails_once_with_the_cause_on_both_sides,
                        0, 2);
    tcase_add_loop_test(tests, sixty_four_joiners_share_their_checkpoints, 0, 2);
    tcase_add_loop_test(tests, nobody_is_given_a_checkpoint_that_no_longer_leads_to_the_present, 0,
                        2);
}
