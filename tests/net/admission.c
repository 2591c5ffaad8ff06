/* Who gets in, where they sit, and the tickets that keep their seats. */
#include <string.h>

#include "tests/net/rig.h"

static rig test;

static void open_lobby(uint32_t seats, int mode) {
    rig_init(&test, seats, rough);
    test.def.mode = (rtk_net_mode)mode;
    test.def.approve_joins = true;
    test.def.start_players = 1;
}

static guest *join_as(const char *name) {
    guest *one = rig_join(&test);
    assert_ok(rtk_client_set_join_payload(one->client, name, strlen(name)));
    return one;
}

static rtk_net_event await_request(void) {
    uint32_t before = test.events.count[RTK_NET_JOIN_REQUESTED];
    for (int i = 0; i < 2 * RIG_FPS && test.events.count[RTK_NET_JOIN_REQUESTED] == before; i++) {
        rig_round(&test);
    }
    ck_assert_uint_eq(test.events.count[RTK_NET_JOIN_REQUESTED], before + 1);
    return test.events.last[RTK_NET_JOIN_REQUESTED];
}

static guest *admit_as(const char *name, rtk_seats seats) {
    guest *one = join_as(name);
    assert_ok(rtk_host_admit(test.host, await_request().peer, seats));
    rig_run(&test, 1);
    return one;
}

static void lose(guest *one) {
    rig_unplug(&test, one);
    one->frozen = true;
}

START_TEST(the_largest_payload_arrives_whole_with_or_without_approval) {
    uint8_t payload[RTK_MAX_JOIN_PAYLOAD_SIZE + 1];
    for (size_t i = 0; i < sizeof payload; i++) {
        payload[i] = (uint8_t)(i * 7);
    }
    rig_init(&test, 2, perfect);
    test.def.approve_joins = _i == 1;
    rig_host(&test);
    rtk_client *client = rig_join(&test)->client;
    ck_assert_int_eq(rtk_client_set_join_payload(client, payload, sizeof payload),
                     RTK_MESSAGE_TOO_LARGE);
    assert_ok(rtk_client_set_join_payload(client, payload, RTK_MAX_JOIN_PAYLOAD_SIZE));
    payload[0]++; /* the client has its own copy */
    rtk_net_event_kind kind = _i == 1 ? RTK_NET_JOIN_REQUESTED : RTK_NET_ADMITTED;
    rig_run(&test, 2.0 / RIG_FPS);
    payload[0]--;
    ck_assert_int_eq(rtk_client_set_join_payload(client, NULL, 0), RTK_BAD_STATE);
    ck_assert_uint_eq(test.events.count[kind], 1);
    ck_assert_uint_eq(test.events.last[kind].size, RTK_MAX_JOIN_PAYLOAD_SIZE);
    ck_assert_mem_eq(test.events.last[kind].bytes, payload, RTK_MAX_JOIN_PAYLOAD_SIZE);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_refused_client_hears_the_reason_and_nothing_of_the_match) {
    open_lobby(2, _i);
    rig_host(&test);
    admit_as("ann", 0);
    guest *one = join_as("mallory");
    rtk_peer id = await_request().peer;
    ck_assert_str_eq(test.events.text, "mallory");
    assert_ok(rtk_host_send_message(test.host, 0, "secret", 6));
    assert_ok(rtk_host_send_command(test.host, "secret", 6));
    ck_assert_int_eq(rtk_host_send_message(test.host, id, "x", 1), RTK_NOT_CONNECTED);
    rig_run(&test, 1);
    ck_assert_uint_eq(rtk_host_peers(test.host, NULL, 0), 1);
    ck_assert_int_eq(rtk_host_refuse(test.host, id, &test, RTK_MAX_MESSAGE_SIZE + 1),
                     RTK_MESSAGE_TOO_LARGE);
    assert_ok(rtk_host_refuse(test.host, id, "banned", 6));
    ck_assert_int_eq(rtk_host_admit(test.host, id, 0), RTK_NOT_CONNECTED);
    rig_run(&test, 1);
    rig_assert_closed(one, RTK_REFUSED);
    ck_assert_str_eq(one->events.text, "banned");
    ck_assert_uint_eq(test.events.last[RTK_NET_REFUSED].peer, id);
    /* Only one byte for each time that it was asked to wait, and the goodbye. */
    ck_assert_uint_le(guest_stats(one).received_bytes, guest_stats(one).received_packets + 10);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(an_answer_may_take_longer_than_any_other_timeout) {
    open_lobby(2, _i);
    rig_host(&test);
    guest *one = join_as("ann");
    rtk_peer id = await_request().peer;
    rig_run(&test, 25);
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_CONNECTING);
    ck_assert(guest_info(one).awaiting_approval);
    assert_ok(rtk_host_admit(test.host, id, 0));
    rig_run(&test, 3);
    ck_assert(!guest_info(one).awaiting_approval);
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_PLAYING);
    ck_assert_uint_eq(guest_info(one).peer, id);
    ck_assert_str_eq(test.events.text, "ann");
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

/* The game never answers, the client leaves, or the host stands still. */
START_TEST(a_request_without_an_answer_ends_once_with_the_cause) {
    static const rtk_status at_client[] = {RTK_NOT_ANSWERED, RTK_OK, RTK_HOST_LOST};
    static const rtk_status at_host[] = {RTK_NOT_ANSWERED, RTK_NOT_CONNECTED, RTK_NOT_CONNECTED};
    open_lobby(2, RTK_MODE_INPUTS);
    rig_host(&test);
    guest *one = join_as("ann");
    rtk_peer id = await_request().peer;
    rig_run(&test, 1);
    if (_i == 1) {
        rtk_client_leave(one->client);
    }
    test.host_frozen = _i == 2;
    rig_run(&test, 30);
    test.host_frozen = false;
    rig_run(&test, 1);
    rig_assert_closed(one, at_client[_i]);
    ck_assert_uint_eq(test.events.count[RTK_NET_REFUSED], 1);
    ck_assert_uint_eq(test.events.last[RTK_NET_REFUSED].peer, id);
    ck_assert_int_eq(test.events.last[RTK_NET_REFUSED].reason, at_host[_i]);
    ck_assert_int_eq(rtk_host_refuse(test.host, id, NULL, 0), RTK_NOT_CONNECTED);
    rig_destroy(&test);
}
END_TEST

START_TEST(the_game_chooses_seats_and_a_bad_choice_changes_nothing) {
    open_lobby(6, _i);
    test.def.open_seats = 5;
    rig_host(&test);
    guest *local = rig_join_locally(&test);
    rtk_net_event request = await_request();
    ck_assert(request.local);
    assert_ok(rtk_host_admit(test.host, request.peer, 1 << 2));
    test.client_def.players = 2;
    guest *pair = join_as("ann and bob");
    request = await_request();
    ck_assert(!request.local);
    ck_assert_uint_eq(request.players, 2);
    ck_assert_int_eq(rtk_host_admit(test.host, request.peer, 1 << 1), RTK_BAD_ARGUMENT);
    ck_assert_int_eq(rtk_host_admit(test.host, request.peer, 1 << 1 | 1 << 5), RTK_UNKNOWN_SEAT);
    ck_assert_int_eq(rtk_host_admit(test.host, request.peer, 1 << 1 | 1 << 2), RTK_NOT_YOUR_SEAT);
    assert_ok(rtk_host_admit(test.host, request.peer, 1 << 1 | 1 << 4));
    test.client_def.players = 3;
    rig_assert_closed(admit_as("too many", 0), RTK_MATCH_FULL);
    rig_run(&test, 2);
    ck_assert_int_eq(rtk_client_seat(local->client, 0), 2);
    ck_assert_int_eq(rtk_client_seat(pair->client, 1), 4);
    rig_finish(&test);
    for (int seat = 0; seat < 6; seat++) {
        ck_assert_uint_eq(test.state.players[seat].joins, seat == 1 || seat == 2 || seat == 4);
    }
    rig_destroy(&test);
}
END_TEST

START_TEST(the_game_may_answer_as_it_reads_the_events) {
    open_lobby(8, RTK_MODE_INPUTS);
    test.def.max_spectators = 40;
    test.client_def.players = 0;
    assert_ok(rtk_simnet_set_conditions(test.network, &perfect));
    rig_host(&test);
    while (test.count < 40) {
        join_as(test.count % 2 == 0 ? "friend" : "enemy!");
    }
    rig_run(&test, 2.0 / RIG_FPS);
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(test.host, &count);
    ck_assert_uint_eq(count, 40);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(memcmp(events[i].bytes, "friend", 6) == 0
                      ? rtk_host_admit(test.host, events[i].peer, 0)
                      : rtk_host_refuse(test.host, events[i].peer, NULL, 0));
    }
    rig_run(&test, 0.2);
    for (uint32_t i = 0; i < test.count; i++) {
        ck_assert_int_eq(guest_info(&test.guests[i]).reason, i % 2 == 0 ? RTK_OK : RTK_REFUSED);
    }
    ck_assert_uint_eq(test.events.count[RTK_NET_READY], 20);
    rig_destroy(&test);
}
END_TEST

START_TEST(only_so_many_requests_wait_at_once) {
    open_lobby(8, RTK_MODE_INPUTS);
    test.def.max_requests = 1;
    rig_host(&test);
    guest *first = join_as("ann");
    await_request();
    guest *second = join_as("bob");
    rig_run(&test, 1);
    ck_assert(guest_info(first).awaiting_approval);
    rig_assert_closed(second, RTK_MATCH_FULL);
    rig_destroy(&test);
}
END_TEST

/* By its ticket, or because the game knows its name. */
START_TEST(a_lost_player_gets_the_held_seat_back) {
    open_lobby(2, RTK_MODE_INPUTS);
    test.def.timeout_us = 1000000;
    rig_host(&test);
    guest *lost = admit_as("ann", 1 << 1);
    rtk_ticket ticket = guest_info(lost).ticket;
    lose(lost);
    rig_run(&test, 2);
    ck_assert_uint_eq(rtk_host_get_info(test.host).held, 1 << 1);
    test.client_def.ticket = _i == 0 ? ticket : (rtk_ticket){{0}};
    guest *again = join_as("ann");
    rtk_net_event request = await_request();
    ck_assert_uint_eq(request.seats, _i == 0 ? 1 << 1 : 0);
    assert_ok(rtk_host_admit(test.host, request.peer, _i == 0 ? 0 : 1 << 1));
    rig_run(&test, 2);
    ck_assert_int_eq(rtk_client_seat(again->client, 0), 1);
    ck_assert_uint_eq(rtk_host_get_info(test.host).held, 0);
    ck_assert_int_eq(memcmp(&ticket, guest_info(again).ticket.bytes, sizeof ticket) == 0, _i == 0);
    rig_finish(&test);
    rig_destroy(&test);
}
END_TEST

START_TEST(a_ticket_outlasts_a_reconnection_that_fails) {
    rig_init(&test, 1, (rtk_conditions){.round_trip_us = 200000});
    rig_start(&test);
    test.client_def.ticket = guest_info(&test.guests[0]).ticket;
    lose(&test.guests[0]);
    guest *unlucky = rig_join(&test);
    while (test.events.count[RTK_NET_ADMITTED] < 2) {
        rig_round(&test);
    }
    lose(unlucky);
    guest *again = rig_join(&test);
    rig_run(&test, 2);
    ck_assert_int_eq(guest_info(again).phase, RTK_PHASE_PLAYING);
    rig_destroy(&test);
}
END_TEST

START_TEST(tickets_are_random_on_a_transport_that_has_no_random_bytes) {
    enum {
        RUNS = 64,
        BITS = 8 * sizeof(rtk_ticket)
    };
    uint32_t ones[BITS] = {0};
    for (int run = 0; run < RUNS; run++) {
        rig_init(&test, 1, perfect);
        test.def.transport.random = NULL;
        rig_host(&test);
        guest *one = rig_join(&test);
        rig_run(&test, 0.1);
        rtk_ticket ticket = guest_info(one).ticket;
        for (uint32_t bit = 0; bit < BITS; bit++) {
            ones[bit] += ticket.bytes[bit / 8] >> bit % 8 & 1;
        }
        rig_destroy(&test);
    }
    /* Each count is binomial, 32 with a deviation of 4. Any of them strays so far once in 10^12. */
    for (uint32_t bit = 0; bit < BITS; bit++) {
        ck_assert_uint_ge(ones[bit], 3);
        ck_assert_uint_le(ones[bit], RUNS - 3);
    }
}
END_TEST

static void give_zeros(void *self, void *bytes, size_t size) {
    (void)self;
    memset(bytes, 0, size);
}

START_TEST(without_a_ticket_a_lost_seat_is_free_at_once) {
    rig_init(&test, 1, perfect);
    test.def.transport.random = give_zeros;
    test.def.timeout_us = 500000;
    rig_start(&test);
    lose(&test.guests[0]);
    rig_run(&test, 1);
    guest *next = rig_join(&test);
    rig_run(&test, 1);
    ck_assert_int_eq(guest_info(next).phase, RTK_PHASE_PLAYING);
    rig_destroy(&test);
}
END_TEST

/* From before its hello is heard until it plays. */
START_TEST(leaving_at_any_moment_of_a_join_frees_the_seat) {
    rig_init(&test, 1, rough);
    test.def.start_players = 1;
    rig_host(&test);
    for (int rounds = 0; rounds < 30; rounds++) {
        guest *one = rig_join(&test);
        rig_run(&test, (rounds + 0.5) / RIG_FPS);
        ck_assert_int_ne(guest_info(one).phase, RTK_PHASE_CLOSED);
        rtk_client_destroy(one->client);
        one->client = NULL;
        rtk_transport_destroy(&one->transport);
        rig_run(&test, 1);
        rtk_host_info info = rtk_host_get_info(test.host);
        ck_assert_uint_eq(info.taken | info.held, 0);
    }
    rig_destroy(&test);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_largest_payload_arrives_whole_with_or_without_approval, 0, 2);
    tcase_add_loop_test(tests, a_refused_client_hears_the_reason_and_nothing_of_the_match, 0, 2);
    tcase_add_loop_test(tests, an_answer_may_take_longer_than_any_other_timeout, 0, 2);
    tcase_add_loop_test(tests, a_request_without_an_answer_ends_once_with_the_cause, 0, 3);
    tcase_add_loop_test(tests, the_game_chooses_seats_and_a_bad_choice_changes_nothing, 0, 2);
    tcase_add_test(tests, the_game_may_answer_as_it_reads_the_events);
    tcase_add_test(tests, only_so_many_requests_wait_at_once);
    tcase_add_loop_test(tests, a_lost_player_gets_the_held_seat_back, 0, 2);
    tcase_add_test(tests, a_ticket_outlasts_a_reconnection_that_fails);
    tcase_add_test(tests, tickets_are_random_on_a_transport_that_has_no_random_bytes);
    tcase_add_test(tests, without_a_ticket_a_lost_seat_is_free_at_once);
    tcase_add_test(tests, leaving_at_any_moment_of_a_join_frees_the_seat);
}
