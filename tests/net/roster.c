/* Coming and going. */
#include <string.h>

#include "net/session/terms.h"
#include "net/transport/transport.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"
#include "tests/net/rig.h"

static rig test;

static void assert_undisturbed(const guest *one) {
    ck_assert_uint_eq(guest_stats(one).stalled_ticks, 0);
    ck_assert_uint_eq(guest_stats(one).desyncs + guest_stats(one).repairs, 0);
    ck_assert(!one->went_back);
}

START_TEST(the_lobby_waits_and_everyone_starts_together) {
    rig_init(&test, 4, rough);
    test.def.start_players = 0;
    rig_host(&test);
    guest *near = rig_join_locally(&test);
    test.client_def.players = 2;
    guest *far = rig_join(&test);
    rig_run(&test, 3);
    ck_assert_int_eq(guest_info(far).phase, RTK_PHASE_LOBBY);
    ck_assert_uint_eq(guest_info(far).seats, 6);
    ck_assert_uint_eq(guest_info(near).taken, 7);
    ck_assert_int_eq(rtk_client_seat(far->client, 1), 2);
    ck_assert_uint_eq(rtk_world_get_settings(guest_world(far)).seed, 77);

    assert_ok(rtk_host_start(test.host));
    ck_assert_int_eq(rtk_host_start(test.host), RTK_BAD_STATE);
    rig_run(&test, 0.6);
    ck_assert_int_eq(guest_info(far).phase, RTK_PHASE_COUNTDOWN);
    ck_assert_double_eq_tol(guest_info(near).countdown_us, 380000, 40000);
    ck_assert_double_eq_tol(guest_info(far).countdown_us, 310000, 60000);
    rig_run(&test, 1);
    rig_finish(&test);
    for (int seat = 0; seat < 4; seat++) {
        ck_assert_uint_eq(test.state.players[seat].joins, seat < 3);
        ck_assert_uint_eq(test.state.players[seat].joined_at, 0);
    }
    assert_undisturbed(far);
    rig_destroy(&test);
}
END_TEST

START_TEST(everyone_sees_a_player_go_on_the_same_frame) {
    rig_init(&test, 3, rough);
    test.def.timeout_us = 500000;
    test.def.policy = _i % 2 == 0 ? RTK_POLICY_DEADLINE : RTK_POLICY_WAIT;
    rig_start(&test);
    rig_run_to(&test, 10 + (uint64_t)_i / 3);
    guest *one = &test.guests[2];
    rtk_seat seat = rtk_client_seat(one->client, 0);
    static const rtk_status reasons[] = {RTK_OK, RTK_KICKED, RTK_NOT_CONNECTED};
    if (reasons[_i % 3] == RTK_OK) {
        rtk_client_leave(one->client);
    } else if (reasons[_i % 3] == RTK_KICKED) {
        assert_ok(rtk_host_kick(test.host, guest_info(one).peer));
    } else {
        rig_unplug(&test, one);
        one->frozen = true;
    }
    rig_run(&test, 1.5);
    ck_assert_uint_eq(test.events.count[RTK_NET_LEFT], 1);
    ck_assert_int_eq(test.events.last[RTK_NET_LEFT].reason, reasons[_i % 3]);
    if (!one->frozen) {
        rig_assert_closed(one, reasons[_i % 3]);
    }
    rig_finish(&test);
    ck_assert_uint_ge(test.state.players[seat].left_at, 10);
    for (int i = 0; i < 2; i++) {
        ck_assert_uint_eq(guest_state(&test.guests[i])->players[seat].left_at,
                          test.state.players[seat].left_at);
        ck_assert_uint_eq(guest_stats(&test.guests[i]).desyncs, 0);
    }
    rig_destroy(&test);
}
END_TEST

static void topple_tower(void) {
    rtk_wide3 blow = {RTK_INT(3), 0, 0};
    assert_ok(rtk_body_add_impulse(test.def.world, test.state.crates[1], blow));
}

START_TEST(a_player_joins_in_a_collapse_by_paced_chunks_and_nobody_pauses) {
    rig_init(&test, 3, (rtk_conditions){.round_trip_us = 100000, .loss = 15 * RTK_PERCENT});
    topple_tower();
    test.def.start_players = 2;
    test.def.snapshot_rate = 4000;
    test.def.policy = _i == 0 ? RTK_POLICY_DEADLINE : RTK_POLICY_WAIT;
    rig_start(&test);
    uint64_t round = test.round;
    guest *late = rig_join(&test);
    uint32_t steps_of_progress = 0;
    for (uint32_t loaded = 0; late->events.count[RTK_NET_READY] == 0 && test.round < round + 900;) {
        rig_round(&test);
        rtk_client_info info = guest_info(late);
        steps_of_progress += info.loaded_bytes > loaded && info.loaded_bytes < info.total_bytes;
        loaded = info.loaded_bytes;
    }
    ck_assert_uint_ge(steps_of_progress, 2);
    ck_assert_uint_lt(late->events.last[RTK_NET_READY].frame, 60);
    rig_run(&test, 2);
    ck_assert_double_eq_tol((double)rig_frame(&test), (double)(test.round - round), 6);
    rig_finish(&test);
    ck_assert_uint_eq(test.state.players[2].joins, 1);
    ck_assert_uint_gt(test.state.players[2].joined_at, 30);
    for (int i = 0; i < 3; i++) {
        assert_undisturbed(&test.guests[i]);
    }
    rig_destroy(&test);
}
END_TEST

/* Before the host has noticed the loss, and after. */
START_TEST(only_its_ticket_gets_a_lost_seat_back) {
    rig_init(&test, 2, rough);
    topple_tower();
    test.def.timeout_us = _i == 0 ? 15000000 : 300000;
    rig_start(&test);
    guest *lost = &test.guests[0];
    rtk_seat seat = rtk_client_seat(lost->client, 0);
    rig_unplug(&test, lost);
    lost->frozen = true;
    rig_run(&test, 0.5);
    guest *other = rig_join(&test);
    test.client_def.ticket = guest_info(lost).ticket;
    test.client_def.ticket.bytes[15] ^= 1;
    guest *forger = rig_join(&test);
    rig_run(&test, 0.5);
    test.client_def.ticket.bytes[15] ^= 1;
    guest *again = rig_join(&test);
    rig_run(&test, 2);
    rig_assert_closed(other, RTK_MATCH_FULL);
    rig_assert_closed(forger, RTK_NOT_YOUR_SEAT);
    ck_assert_int_eq(rtk_client_seat(again->client, 0), seat);
    rig_finish(&test);
    ck_assert_uint_eq(test.state.players[seat].joins, 2);
    ck_assert_uint_lt(test.state.players[seat].left_at, test.state.players[seat].joined_at);
    assert_undisturbed(&test.guests[1]);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_held_seat_is_freed_in_the_end) {
    rig_init(&test, 1, perfect);
    test.def.timeout_us = 500000;
    test.def.seat_hold_us = 500000;
    rig_start(&test);
    rig_unplug(&test, &test.guests[0]);
    test.guests[0].frozen = true;
    rig_run(&test, 1.1);
    guest *next = rig_join(&test);
    rig_run(&test, 1);
    ck_assert_int_eq(guest_info(next).phase, RTK_PHASE_PLAYING);
    rig_finish(&test);
    ck_assert_uint_eq(test.state.players[0].joins, 2);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_late_spectator_that_stalls_catches_up_and_troubles_nobody) {
    rig_init(&test, 2, rough);
    test.def.policy = RTK_POLICY_WAIT;
    test.def.max_spectators = 1;
    rig_start(&test);
    rig_run(&test, 2);
    test.client_def.players = 0;
    guest *watcher = rig_join(&test);
    rig_run(&test, 2);
    guest *one_too_many = rig_join(&test);
    watcher->frozen = true;
    rig_run(&test, 8);
    watcher->frozen = false;
    rig_run(&test, 2);
    rig_assert_closed(one_too_many, RTK_MATCH_FULL);
    ck_assert_int_eq(guest_info(watcher).role, RTK_ROLE_SPECTATOR);
    ck_assert_uint_ge(guest_frames(watcher).present + 15, rig_frame(&test));
    ck_assert_uint_eq(guest_stats(watcher).max_rollback, 0);
    ck_assert_double_eq_tol((double)rig_frame(&test), 14 * 60, 5);
    rig_finish(&test);
    for (int i = 0; i < 3; i++) {
        assert_undisturbed(&test.guests[i]);
    }
    rig_destroy(&test);
}
END_TEST

static uint64_t hash_of_replay(const rtk_recorder *recorder) {
    rtk_replay_def def = rtk_replay_defaults();
    def.data = rtk_recorder_bytes(recorder, &def.size);
    def.game = &test.def.game;
    rtk_replay *replay;
    assert_ok(rtk_replay_create(&def, &replay, NULL));
    assert_ok(rtk_replay_verify(replay, NULL));
    rtk_timeline *timeline = rtk_replay_timeline(replay);
    ck_assert_uint_eq(rtk_world_get_settings(rtk_timeline_world(timeline)).seed, 77);
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(timeline, rtk_replay_get_info(replay).last_frame, &hash));
    rtk_replay_destroy(replay);
    return hash;
}

static rtk_recorder *record(rtk_timeline *timeline) {
    rtk_recorder_def def = rtk_recorder_defaults();
    rtk_recorder *recorder;
    assert_ok(rtk_recorder_create(timeline, &def, &recorder));
    return recorder;
}

/* The host says goodbye, or just falls silent. */
START_TEST(a_client_that_loses_its_host_keeps_the_confirmed_state_and_its_replay) {
    rig_init(&test, 2, rough);
    test.def.past = 64;
    rig_start(&test);
    guest *one = &test.guests[0];
    rtk_recorder *recorder = record(rtk_client_timeline(one->client));
    rig_run(&test, 2);
    test.host_frozen = true;
    rig_run(&test, 0.2);
    uint64_t confirmed = guest_frames(one).confirmed;
    uint64_t hash = 0;
    assert_ok(rtk_timeline_hash(rtk_host_timeline(test.host), confirmed, &hash));
    if (_i == 0) {
        rtk_host_destroy(test.host);
        test.host = NULL;
    }
    rig_run(&test, _i == 0 ? 0.5 : 10);
    rig_assert_closed(one, RTK_HOST_LOST);
    ck_assert_uint_eq(guest_frames(one).present, confirmed);
    assert_ok(rtk_recorder_finish(recorder));
    ck_assert_uint_eq(hash_of_replay(recorder), hash);
    rtk_recorder_destroy(recorder);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_host_that_never_answers_is_unreachable_within_five_seconds) {
    rig_init(&test, 2, rough);
    guest *one = rig_join(&test);
    rig_run(&test, 5);
    rig_assert_closed(one, RTK_UNREACHABLE);
    rig_destroy(&test);
}
END_TEST

/* Refusals */

static rtk_status answer_to(const terms *offered) {
    rtk_transport transport;
    rtk_transport_event event;
    assert_ok(rtk_simnet_dial(test.network, &transport));
    ck_assert(transport_poll(&transport, 0, &event));
    peer_link link;
    rtk_link_init(&link, &transport, event.connection, 0);
    packet hello;
    rtk_begin_message(MESSAGE_HELLO, &hello);
    rtk_put_terms(&hello.bits, offered);
    rtk_link_send_message(&link, &hello);
    rig_round(&test);
    ck_assert(transport_poll(&transport, 0, &event));
    bit_reader reader = {.data = event.data, .size = event.size};
    ck_assert_uint_eq(rtk_link_open_message(&link, &reader, 0), MESSAGE_GOODBYE);
    rtk_status reason = (rtk_status)get_wide_value(&reader);
    ck_assert_int_eq(test.events.last[RTK_NET_REFUSED].reason, reason);
    return reason;
}

START_TEST(a_refusal_says_what_differs) {
    rig_init(&test, 2, perfect);
    rig_host(&test);
    terms offered = rtk_terms_of(&test.def.game, &test.def.sharing);
    ck_assert_int_eq(answer_to(&offered), RTK_PROTOCOL_VIOLATION); /* the hello stops short */
    offered.maths++;
    ck_assert_int_eq(answer_to(&offered), RTK_MATH_DIFFERS);
    offered.revision++;
    ck_assert_int_eq(answer_to(&offered), RTK_REVISION_DIFFERS);
    offered.protocol++;
    ck_assert_int_eq(answer_to(&offered), RTK_PROTOCOL_DIFFERS);

    test.client_def.sharing.configuration = 1;
    guest *configured = rig_join(&test);
    test.client_def.game.id++;
    guest *foreign = rig_join(&test);
    rig_run(&test, 0.1);
    rig_assert_closed(configured, RTK_CONFIGURATION_DIFFERS);
    rig_assert_closed(foreign, RTK_GAME_DIFFERS);
    ck_assert_uint_eq(rtk_host_get_info(test.host).taken, 0);
    rig_destroy(&test);
}
END_TEST

START_TEST(silent_strangers_take_no_seat_and_are_sent_away) {
    static rtk_transport strangers[500];
    rig_init(&test, 2, perfect);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        assert_ok(rtk_simnet_dial(test.network, &strangers[i]));
    }
    rig_start(&test);
    rig_run(&test, 4);
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        rtk_transport_event event;
        bool hung_up = false;
        while (transport_poll(&strangers[i], 0, &event)) {
            hung_up = event.kind == RTK_TRANSPORT_DISCONNECTED;
        }
        ck_assert(hung_up);
    }
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(only_the_open_seats_can_be_taken) {
    rig_init(&test, 8, perfect);
    test.def.open_seats = 2;
    test.def.start_players = 2;
    rig_start(&test);
    guest *third = rig_join(&test);
    rig_run(&test, 0.5);
    rig_assert_closed(third, RTK_MATCH_FULL);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* Commands, messages and levels */

static uint64_t send_commands(guest *one, uint32_t count, uint32_t size) {
    uint8_t bytes[RTK_MAX_COMMAND_SIZE];
    memset(bytes, 3, sizeof bytes);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(rtk_client_send_command(one->client, 0, bytes, size));
    }
    return count * ((uint64_t)(rtk_client_seat(one->client, 0) + 2) * 1000000 + (uint64_t)3 * size);
}

START_TEST(commands_reach_the_tick_once_and_the_replay_but_messages_do_not) {
    rig_init(&test, 2,
             (rtk_conditions){.round_trip_us = 100000,
                              .jitter_us = 20000,
                              .loss = 20 * RTK_PERCENT,
                              .duplicate = 20 * RTK_PERCENT});
    test.def.start_players = 0;
    rig_host(&test);
    rtk_recorder *recorder = record(rtk_host_timeline(test.host));
    guest *first = rig_join(&test);
    ck_assert_int_eq(rtk_client_send_command(first->client, 0, "x", 1), RTK_NOT_CONNECTED);
    rig_run(&test, 2);
    uint64_t digest = send_commands(first, RTK_MAX_WAITING_COMMANDS, RTK_MAX_COMMAND_SIZE);
    ck_assert_int_eq(rtk_client_send_command(first->client, 0, "x", 1), RTK_LIMIT_REACHED);
    ck_assert_int_eq(rtk_client_send_command(first->client, 0, &test, 257), RTK_MESSAGE_TOO_LARGE);
    guest *second = rig_join(&test);
    rig_run(&test, 2);
    assert_ok(rtk_host_start(test.host));
    rig_run(&test, 3);
    for (uint32_t i = 0; i < 20; i++) {
        digest += send_commands(i % 2 == 0 ? first : second, 1, i);
        rig_run(&test, 0.1);
    }
    assert_ok(rtk_host_send_command(test.host, NULL, 0));
    assert_ok(rtk_client_send_message(first->client, "hello", 5));
    rig_run(&test, 2);
    ck_assert_str_eq(test.events.text, "hello");
    ck_assert_str_eq(second->events.text, "hello");
    ck_assert_uint_eq(second->events.last[RTK_NET_MESSAGE].seats, guest_info(first).seats);
    assert_ok(rtk_host_send_message(test.host, guest_info(first).peer, "psst", 4));
    uint64_t hash = rig_finish(&test);
    ck_assert_str_eq(first->events.text, "psst");
    ck_assert_uint_eq(first->events.count[RTK_NET_MESSAGE] + second->events.count[RTK_NET_MESSAGE],
                      2);
    ck_assert_uint_eq(test.state.commands, RTK_MAX_WAITING_COMMANDS + 21);
    ck_assert_uint_eq(test.state.command_digest, digest + 1000000);
    ck_assert_uint_eq(guest_stats(first).desyncs + guest_stats(second).desyncs, 0);
    assert_ok(rtk_recorder_finish(recorder));
    ck_assert_uint_eq(hash_of_replay(recorder), hash);
    rtk_recorder_destroy(recorder);
    rig_destroy(&test);
}
END_TEST

static void go_to_level(uint8_t level) {
    rtk_world *world;
    yard_state state;
    assert_ok(yard_create(test.def.game.seats, RIG_FPS, NULL, &world, &state));
    assert_ok(rtk_body_destroy(world, state.crates[level % YARD_CRATES]));
    state.level = level;
    assert_ok(rtk_host_replace_world(test.host, world, &state));
    ck_assert_int_eq(rtk_host_replace_world(test.host, world, &state), RTK_BAD_STATE);
    rtk_world_destroy(world);
}

/* The third player joins at each stage of the change, from before it begins to after it. */
START_TEST(a_new_level_keeps_seats_and_chosen_state_for_joiners_and_replays_too) {
    rig_init(&test, 3, rough);
    test.def.start_players = 2;
    test.def.snapshot_rate = 20000;
    rig_start(&test);
    rtk_recorder *recorder = record(rtk_client_timeline(test.guests[0].client));
    send_commands(&test.guests[1], 2, 1);
    for (int round = 0; round < 240; round++) {
        if (round == 20) {
            go_to_level(2);
        }
        if (round == 12 * _i) {
            rig_join(&test);
        }
        rig_round(&test);
    }
    uint64_t hash = rig_finish(&test);
    ck_assert_uint_eq(test.state.level, 2);
    ck_assert_uint_eq(test.state.commands, 2);
    ck_assert(!rtk_body_exists(test.def.world, test.state.crates[2]));
    for (int i = 0; i < 3; i++) {
        ck_assert_uint_eq(
            guest_stats(&test.guests[i]).desyncs + guest_stats(&test.guests[i]).repairs, 0);
    }
    ck_assert_uint_eq(test.guests[0].events.last[RTK_NET_WORLD_REPLACED].frame,
                      test.events.last[RTK_NET_WORLD_REPLACED].frame);
    assert_ok(rtk_recorder_finish(recorder));
    ck_assert_uint_eq(hash_of_replay(recorder), hash);
    rtk_recorder_destroy(recorder);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_client_that_is_too_slow_for_a_level_follows_by_checkpoint) {
    rig_init(&test, 2, rough);
    test.def.timeout_us = 3000000;
    rig_start(&test);
    guest *slow = &test.guests[0];
    rig_run(&test, 1);
    go_to_level(2);
    rig_run(&test, 1);
    ck_assert_uint_eq(test.state.level, 2);
    /* It takes no level for three seconds, but is heard from before it counts as lost. */
    rtk_conditions far = {.round_trip_us = 3400000};
    assert_ok(rtk_simnet_set_link(test.network, &slow->transport, &far));
    go_to_level(3);
    rig_run(&test, 2.9);
    ck_assert_uint_eq(test.state.level, 2);
    assert_ok(rtk_simnet_set_link(test.network, &slow->transport, NULL));
    rig_run(&test, 4);
    rig_finish(&test);
    ck_assert_uint_eq(guest_state(slow)->level, 3);
    ck_assert_uint_eq(slow->events.count[RTK_NET_WORLD_REPLACED], 2);
    ck_assert_uint_eq(guest_stats(slow).desyncs, 0);
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_lobby_waits_and_everyone_starts_together);
    tcase_add_loop_test(tests, everyone_sees_a_player_go_on_the_same_frame, 0, 3 * 8);
    tcase_add_loop_test(tests, a_player_joins_in_a_collapse_by_paced_chunks_and_nobody_pauses, 0,
                        2);
    tcase_add_loop_test(tests, only_its_ticket_gets_a_lost_seat_back, 0, 2);
    tcase_add_test(tests, a_held_seat_is_freed_in_the_end);
    tcase_add_test(tests, a_late_spectator_that_stalls_catches_up_and_troubles_nobody);
    tcase_add_loop_test(
        tests, a_client_that_loses_its_host_keeps_the_confirmed_state_and_its_replay, 0, 2);
    tcase_add_test(tests, a_host_that_never_answers_is_unreachable_within_five_seconds);
    tcase_add_test(tests, a_refusal_says_what_differs);
    tcase_add_test(tests, silent_strangers_take_no_seat_and_are_sent_away);
    tcase_add_test(tests, only_the_open_seats_can_be_taken);
    tcase_add_test(tests, commands_reach_the_tick_once_and_the_replay_but_messages_do_not);
    tcase_add_loop_test(tests, a_new_level_keeps_seats_and_chosen_state_for_joiners_and_replays_too,
                        0, 8);
    tcase_add_test(tests, a_client_that_is_too_slow_for_a_level_follows_by_checkpoint);
}
