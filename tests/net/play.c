/* Inputs, time and agreement, among players who stay. */
#include "match/match.h"
#include "tests/net/rig.h"

static rig test;

static void assert_no_desync(void) {
    for (uint32_t i = 0; i < test.count; i++) {
        ck_assert_uint_eq(guest_stats(&test.guests[i]).desyncs, 0);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).repairs, 0);
        ck_assert(!test.guests[i].went_back);
    }
}

static uint64_t offline_hash(uint32_t seats, uint64_t first, uint64_t last) {
    yard_state state;
    rtk_timeline_def def = rtk_timeline_defaults();
    assert_ok(yard_create(seats, RIG_FPS, NULL, &def.world, &state));
    def.game = yard_game(seats);
    def.state = &state;
    def.frame = first;
    def.depth = 0;
    rtk_timeline *timeline;
    assert_ok(rtk_timeline_create(&def, &timeline));
    for (uint64_t frame = first; frame < last; frame++) {
        for (rtk_seat seat = 0; seat < (rtk_seat)seats; seat++) {
            yard_input input = {0};
            yard_script(&input, frame, seat, NULL);
            (void)rtk_timeline_set_input(timeline, frame, seat, &input);
        }
        (void)rtk_timeline_advance(timeline);
    }
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(timeline, last, &hash));
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
    return hash;
}

START_TEST(waiting_gives_the_offline_hash_on_a_dedicated_host_and_a_playing_one) {
    rig_init(
        &test, 3,
        (rtk_conditions){
            .round_trip_us = 150000, .jitter_us = 40000, .loss = 30 * RTK_PERCENT, .burst = 6});
    test.def.policy = RTK_POLICY_WAIT;
    test.def.last_frame = 400;
    rig_host(&test);
    if (_i == 1) {
        ck_assert_int_eq(guest_info(rig_join_locally(&test)).role, RTK_ROLE_HOST);
    }
    rig_start(&test);
    rig_run_to(&test, 400);
    ck_assert_uint_eq(rig_finish(&test), offline_hash(3, 0, 400));
    ck_assert_uint_eq(rig_peer(&test, &test.guests[2]).stats.late_inputs, 0);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

START_TEST(frames_and_clocks_wrap_unnoticed) {
    static const uint64_t firsts[] = {UINT16_MAX - 100, UINT32_MAX - 100};
    rig_init(&test, 2, rough);
    test.epoch_us = UINT32_MAX - 3000000;
    test.def.policy = RTK_POLICY_WAIT;
    test.def.first_frame = firsts[_i];
    test.def.last_frame = firsts[_i] + 300;
    rig_start(&test);
    rig_run_to(&test, test.def.last_frame);
    ck_assert_uint_eq(rig_finish(&test), offline_hash(2, firsts[_i], firsts[_i] + 300));
    ck_assert_uint_eq(guest_stats(&test.guests[0]).stalled_ticks, 0);
    ck_assert_uint_eq(rtk_host_get_info(test.host).dropped_packets, 0);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

/* How many frames a client runs from a press until its world has the shot. */
static uint64_t frames_until_shot(guest *one) {
    uint64_t pressed_at = guest_frames(one).present;
    rtk_seat seat = rtk_client_seat(one->client, 0);
    uint16_t shots = guest_state(one)->players[seat].shots;
    assert_ok(rtk_client_set_input(one->client, 0, &(yard_input){.fire = true}));
    for (int i = 0; i < RIG_FPS && guest_state(one)->players[seat].shots == shots; i++) {
        rig_round(&test);
    }
    return guest_frames(one).present - pressed_at;
}

START_TEST(input_acts_on_the_next_frame_or_after_the_delay_asked_for) {
    rig_init(&test, 2, (rtk_conditions){.round_trip_us = 200000});
    test.client_def.read_input = NULL;
    rig_start(&test);
    guest *one = &test.guests[0];
    rig_run(&test, 1);
    ck_assert_uint_eq(frames_until_shot(one), 1);

    assert_ok(rtk_client_set_input_delay(one->client, 3));
    rig_run(&test, 2);
    ck_assert_uint_eq(frames_until_shot(one), 4);

    assert_ok(rtk_client_set_input_delay(one->client, RTK_DELAY_AUTO));
    rig_run(&test, 2);
    ck_assert_uint_eq(frames_until_shot(one), 5);

    rtk_client_set_prediction(one->client, false);
    rig_run(&test, 2);
    ck_assert_uint_ge(frames_until_shot(one), 12);
    ck_assert_uint_eq(guest_frames(one).present, guest_frames(one).confirmed);

    rig_finish(&test);
    ck_assert_uint_eq(test.state.players[rtk_client_seat(one->client, 0)].shots, 4);
    ck_assert_uint_eq(guest_stats(one).stalled_ticks, 0);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

START_TEST(a_playing_host_can_give_up_its_edge) {
    rig_init(&test, 2, (rtk_conditions){.round_trip_us = 200000});
    test.client_def.read_input = NULL;
    test.client_def.input_delay = RTK_DELAY_MATCHING;
    rig_host(&test);
    guest *local = rig_join_locally(&test);
    rig_start(&test);
    rig_run(&test, 3);
    ck_assert_uint_eq(frames_until_shot(&test.guests[1]), 1);
    ck_assert_double_eq_tol((double)frames_until_shot(local), 1 + 6, 1.5);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(statistics_describe_the_link) {
    rig_init(&test, 2, rough);
    rig_start(&test);
    rig_run(&test, 20);
    rtk_net_stats ends[] = {guest_stats(&test.guests[0]), rig_peer(&test, &test.guests[0]).stats};
    for (int i = 0; i < 2; i++) {
        /* Each end sees a packet only at its next update, up to a rendered frame later. */
        ck_assert_uint_ge(ends[i].round_trip_us, 100000);
        ck_assert_uint_le(ends[i].round_trip_us, 100000 + 2 * 16667);
        ck_assert_double_eq_tol(ends[i].jitter_us, 9000, 6000);
        ck_assert_double_eq_tol(ends[i].loss, 5 * RTK_PERCENT, 2 * RTK_PERCENT);
        ck_assert_double_eq_tol(ends[i].lead_us, 40000, 30000);
        ck_assert_double_eq_tol(ends[i].max_rollback, 10, 3.5);
        ck_assert_double_eq_tol((double)ends[i].received_bytes / (double)ends[1 - i].sent_bytes,
                                0.95, 0.03);
    }
    rig_destroy(&test);
}
END_TEST

START_TEST(a_correction_and_a_confirmation_in_one_update_are_no_desync) {
    rig_init(&test, 2, perfect);
    test.def.hash_interval = 1;
    rig_start(&test);
    guest *one = &test.guests[0];
    uint32_t together = 0;
    for (int i = 0; i < 600; i++) {
        one->frozen = i % 4 != 0;
        uint64_t rollbacks = rtk_timeline_get_stats(rtk_client_timeline(one->client)).rollbacks;
        uint64_t checked = guest_info(one).checked.frame;
        rig_round(&test);
        together +=
            rtk_timeline_get_stats(rtk_client_timeline(one->client)).rollbacks > rollbacks &&
            guest_info(one).checked.frame > checked;
    }
    one->frozen = false;
    ck_assert_uint_gt(together, 10);
    rig_finish(&test);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

START_TEST(drifting_clocks_keep_their_lead) {
    rig_init(&test, 2, rough);
    rig_host(&test);
    rig_join(&test)->drift = 5000;
    rig_join(&test)->drift = -5000;
    rig_start(&test);
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int second = 0; second < (long_tests() ? 3600 : 60); second++) {
        rig_run(&test, 1);
        for (int i = 0; i < 2; i++) {
            int32_t lead = rig_peer(&test, &test.guests[i]).stats.lead_us;
            least = lead < least ? lead : least;
            most = lead > most ? lead : most;
        }
    }
    ck_assert_int_gt(least, 0);
    ck_assert_int_lt(most, 100000);
    for (int i = 0; i < 2; i++) {
        rtk_net_stats stats = rig_peer(&test, &test.guests[i]).stats;
        ck_assert_uint_lt(stats.late_inputs, stats.inputs / 200);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).stalled_ticks, 0);
    }
    rig_finish(&test);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

START_TEST(no_input_is_late_without_a_round_trip) {
    rig_init(&test, 3, perfect);
    rtk_world_settings settings = rtk_world_get_settings(test.def.world);
    settings.hz = _i == 0 ? 30 : 60;
    assert_ok(rtk_world_set_settings(test.def.world, &settings));
    rig_host(&test);
    rig_join_locally(&test);
    rig_start(&test);
    rig_run(&test, 10);
    ck_assert_double_eq_tol((double)rig_frame(&test), 10.0 * settings.hz, 4);
    for (int i = 0; i < 3; i++) {
        ck_assert_uint_eq(rig_peer(&test, &test.guests[i]).stats.late_inputs, 0);
    }
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* Ten seconds is caught up on from inputs, and forty needs a checkpoint. */
START_TEST(a_frozen_client_holds_nobody_up_and_comes_back) {
    double seconds = _i == 0 ? 10 : 40;
    rig_init(&test, 3, rough);
    test.def.timeout_us = 60000000;
    rig_start(&test);
    guest *one = &test.guests[0];
    uint64_t before = rig_frame(&test);
    one->frozen = true;
    rig_run(&test, seconds);
    ck_assert_double_eq_tol((double)(rig_frame(&test) - before), seconds * 60, 5);
    one->frozen = false;
    rig_run(&test, 2);
    uint64_t late = rig_peer(&test, one).stats.late_inputs;
    rig_run(&test, 2);
    ck_assert_uint_le(rig_peer(&test, one).stats.late_inputs - late, 1);
    ck_assert_uint_gt(guest_frames(one).present, rig_frame(&test));
    ck_assert_uint_le(one->most_steps, 48);
    ck_assert_uint_eq(guest_stats(one).repairs, (uint32_t)_i);
    ck_assert_uint_eq(guest_stats(one).desyncs, 0);
    ck_assert_uint_eq(guest_stats(&test.guests[1]).stalled_ticks, 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_frozen_host_pauses_the_match) {
    rig_init(&test, 2, rough);
    rig_start(&test);
    test.host_frozen = true;
    rig_run(&test, 3);
    ck_assert_uint_eq(guest_frames(&test.guests[0]).present,
                      guest_frames(&test.guests[0]).confirmed + 32);
    ck_assert_uint_gt(guest_stats(&test.guests[0]).stalled_ticks, 100);
    test.host_frozen = false;
    rig_run(&test, 4);
    ck_assert_uint_le(rig_peer(&test, &test.guests[0]).stats.late_inputs, 2);
    ck_assert_double_eq_tol((double)rig_frame(&test), 4 * 60 + 15, 10);
    ck_assert_uint_le(guest_frames(&test.guests[0]).present, rig_frame(&test) + 10);
    rig_finish(&test);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

/* As when both are in one process, whose window is being dragged. */
START_TEST(a_pause_of_everyone_is_no_timeout) {
    rig_init(&test, 2, perfect);
    rig_start(&test);
    rig_unplug(&test, &test.guests[0]);
    rig_run(&test, 0.1);
    test.round += (uint64_t)30 * RIG_FPS;
    assert_ok(rtk_simnet_set_link(test.network, &test.guests[0].transport, NULL));
    rig_run(&test, 1);
    ck_assert_uint_eq(test.events.count[RTK_NET_LEFT], 0);
    ck_assert_int_eq(guest_info(&test.guests[0]).phase, RTK_PHASE_PLAYING);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_client_that_freezes_during_a_repair_comes_back) {
    rig_init(&test, 2, rough);
    test.def.timeout_us = 60000000;
    rig_start(&test);
    guest *one = &test.guests[0];
    assert_ok(rtk_client_corrupt(one->client, test.state.crates[3], rtk_vec3_make(100, 0, 0)));
    while (one->events.count[RTK_NET_DESYNC] == 0) {
        rig_round(&test);
    }
    one->frozen = true;
    rig_run(&test, 20);
    one->frozen = false;
    rig_run(&test, 2);
    ck_assert_uint_gt(guest_frames(one).present, rig_frame(&test));
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(slow_updates_and_old_inputs_are_worked_off_within_the_cap) {
    rig_init(&test, 3, (rtk_conditions){.round_trip_us = 400000});
    test.client_def.max_steps = 6;
    rig_start(&test);
    guest *one = &test.guests[0];
    for (int i = 0; i < 300; i++) {
        one->frozen = i % 10 != 0;
        rig_round(&test);
    }
    ck_assert_uint_gt(rig_frame(&test), guest_frames(one).present + 60);
    one->frozen = false;
    assert_ok(rtk_simnet_set_conditions(test.network, &rough));
    rig_run(&test, 4);
    ck_assert_uint_gt(guest_frames(one).present, rig_frame(&test));
    ck_assert_uint_eq(one->most_steps, 6);
    rig_finish(&test);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

static void fire_often(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script(input, frame, seat, user);
    ((yard_input *)input)->fire = frame % 10 == 0;
}

START_TEST(eight_players_on_a_dreadful_network_apply_no_input_twice) {
    rig_init(&test, 8,
             (rtk_conditions){.round_trip_us = 100000,
                              .jitter_us = 20000,
                              .loss = 25 * RTK_PERCENT,
                              .reorder = 20 * RTK_PERCENT,
                              .duplicate = 20 * RTK_PERCENT});
    test.def.last_frame = 600;
    test.client_def.read_input = fire_often;
    rig_start(&test);
    rig_run_to(&test, 600);
    rig_finish(&test);
    for (uint32_t i = 0; i < 8; i++) {
        rtk_net_stats stats = rig_peer(&test, &test.guests[i]).stats;
        uint16_t shots = test.state.players[rtk_client_seat(test.guests[i].client, 0)].shots;
        ck_assert_uint_le(shots, 60);
        ck_assert_uint_ge(shots + stats.late_inputs, 60);
        ck_assert_uint_le(stats.late_inputs, 12);
        ck_assert_uint_gt(stats.dropped_packets, 50);
    }
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

START_TEST(a_desync_is_reported_explained_and_repaired) {
    rig_init(&test, 2, rough);
    rig_start(&test);
    rig_run(&test, 1);
    guest *one = &test.guests[0];
    uint64_t frame = guest_frames(one).present;
    rtk_desync desync;
    ck_assert_int_eq(rtk_client_get_desync(one->client, &desync), RTK_NOT_FOUND);
    assert_ok(rtk_client_corrupt(one->client, test.state.crates[3], rtk_vec3_make(100, 0, 0)));
    rig_run(&test, 2);
    ck_assert_uint_eq(one->events.count[RTK_NET_DESYNC], 1);
    ck_assert_uint_eq(one->events.count[RTK_NET_REPAIRED], 1);
    ck_assert_uint_gt(one->events.last[RTK_NET_DESYNC].frame, frame);
    ck_assert_uint_le(one->events.last[RTK_NET_DESYNC].frame, frame + 16);
    ck_assert_uint_eq(test.events.last[RTK_NET_DESYNC].frame,
                      one->events.last[RTK_NET_DESYNC].frame);

    assert_ok(rtk_client_get_desync(one->client, &desync));
    rtk_compare_def def = {
        desync.own, desync.own_size, desync.host, desync.host_size, &test.def.game, {0}, {0}};
    rtk_mismatch mismatch;
    assert_ok(rtk_compare(&def, &mismatch, NULL));
    ck_assert(mismatch.found);
    ck_assert_uint_eq(mismatch.frame, desync.frame);
    ck_assert_uint_ne(mismatch.body, 0);
    rig_finish(&test);
    ck_assert_uint_eq(
        guest_stats(&test.guests[1]).desyncs + guest_stats(&test.guests[1]).stalled_ticks, 0);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_desync_in_the_last_frames_is_repaired_too) {
    rig_init(&test, 1, rough);
    test.def.last_frame = 63;
    rig_start(&test);
    while (guest_frames(&test.guests[0]).present < 60) {
        rig_round(&test);
    }
    assert_ok(
        rtk_client_corrupt(test.guests[0].client, test.state.crates[3], rtk_vec3_make(9, 0, 0)));
    rig_run_to(&test, 63);
    rig_finish(&test);
    ck_assert_uint_eq(guest_stats(&test.guests[0]).repairs, 1);
    rig_destroy(&test);
}
END_TEST

static void restless_script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    *(match_stick *)input = match_script(1, seat, frame * 20);
}

/* Four machines of sixteen players each by default, and one machine each in the long test. */
START_TEST(sixty_four_players_agree_although_every_input_changes_in_every_frame) {
    static match game;
    rig_init_scene(&test, "scenes/crowd.scene", &game, rough);
    test.client_def.players = long_tests() ? 1 : 16;
    test.client_def.read_input = restless_script;
    rig_host(&test);
    while (test.count < 64 / test.client_def.players) {
        rig_join(&test);
    }
    rig_run_to(&test, long_tests() ? 600 : 120);
    rig_finish(&test);
    for (uint32_t i = 0; i < test.count; i++) {
        rtk_net_stats stats = rig_peer(&test, &test.guests[i]).stats;
        ck_assert_uint_le(stats.late_inputs, stats.inputs / 50);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).stalled_ticks, 0);
    }
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

typedef struct wide_input {
    uint8_t bytes[RTK_MAX_NET_INPUT_SIZE];
} wide_input;

static void wide_script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)user;
    rtk_random random = rtk_random_stream(frame, (uint64_t)seat);
    for (size_t i = 0; i < sizeof(wide_input); i++) {
        ((wide_input *)input)->bytes[i] = (uint8_t)rtk_random_next(&random);
    }
}

static void sum_wide_inputs(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)world;
    for (rtk_seat seat = 0; seat < YARD_SEATS; seat++) {
        const void *input = rtk_frame_input(frame, seat);
        ((yard_state *)state)->input_digest += input != NULL ? rtk_fields_hash(user, input) : 0;
    }
}

START_TEST(inputs_too_large_for_one_packet_are_split) {
    static const rtk_field members[] = {RTK_BYTES_FIELD(wide_input, bytes)};
    static rtk_fields fields = RTK_FIELDS(wide_input, members);
    rig_init(&test, 6, rough);
    test.def.game.input = &fields;
    test.def.game.tick = sum_wide_inputs;
    test.def.game.predict = NULL;
    test.def.game.user = &fields;
    test.def.policy = RTK_POLICY_WAIT;
    test.client_def.game = test.def.game;
    test.client_def.read_input = wide_script;
    rig_start(&test);
    rig_run_to(&test, 120);
    rig_finish(&test);
    ck_assert_uint_gt(guest_stats(&test.guests[0]).received_packets, 2 * test.round);
    assert_no_desync();
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, waiting_gives_the_offline_hash_on_a_dedicated_host_and_a_playing_one,
                        0, 2);
    tcase_add_loop_test(tests, frames_and_clocks_wrap_unnoticed, 0, 2);
    tcase_add_test(tests, input_acts_on_the_next_frame_or_after_the_delay_asked_for);
    tcase_add_test(tests, a_playing_host_can_give_up_its_edge);
    tcase_add_test(tests, statistics_describe_the_link);
    tcase_add_test(tests, a_correction_and_a_confirmation_in_one_update_are_no_desync);
    tcase_add_test(tests, drifting_clocks_keep_their_lead);
    tcase_add_loop_test(tests, no_input_is_late_without_a_round_trip, 0, 2);
    tcase_add_loop_test(tests, a_frozen_client_holds_nobody_up_and_comes_back, 0, 2);
    tcase_add_test(tests, a_frozen_host_pauses_the_match);
    tcase_add_test(tests, a_pause_of_everyone_is_no_timeout);
    tcase_add_test(tests, a_client_that_freezes_during_a_repair_comes_back);
    tcase_add_test(tests, slow_updates_and_old_inputs_are_worked_off_within_the_cap);
    tcase_add_test(tests, eight_players_on_a_dreadful_network_apply_no_input_twice);
    tcase_add_test(tests, a_desync_is_reported_explained_and_repaired);
    tcase_add_test(tests, a_desync_in_the_last_frames_is_repaired_too);
    tcase_add_test(tests, sixty_four_players_agree_although_every_input_changes_in_every_frame);
    tcase_add_test(tests, inputs_too_large_for_one_packet_are_split);
}
