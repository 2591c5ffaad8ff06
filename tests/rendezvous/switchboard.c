/* The rules of the rendezvous that depend on time or on a peer that does not read. They are tested
 * here, where the test runs the clock. server.py tests the rest over real sockets. */
#include <stdio.h>
#include <string.h>

#include "tests/support/suite.h"
#include "tools/rendezvous/origins.h"
#include "tools/rendezvous/switchboard.h"

#define HELLO "{\"type\":\"hello\",\"version\":1}"
#define CLAIM "{\"type\":\"claim\",\"token\":\"sOfbfD_qggI3-3-xpOOQxA\"}"
#define SEND "{\"type\":\"send\",\"to\":\"zAMIQID5eqJRnKBRsXkYIg\",\"data\":\"%0*d\"}"

enum {
    RATE = 50,
    IDLE_SECONDS = 150
};

typedef struct caller {
    peer *peer;
    bool dropped;
} caller;

static switchboard *board;
static caller host, guest;
static char text[MAX_MESSAGE_BYTES + 1];

static void wake(void *link) {
    (void)link;
}

static void drop(void *link) {
    ((caller *)link)->dropped = true;
}

static void say(const caller *who, const char *message) {
    peer_receive(who->peer, message, strlen(message), true, true);
}

static void expect(const caller *who, const char *part) {
    peer_output output = peer_next(who->peer, text);
    if (output == PEER_PING) {
        peer_receive_pong(who->peer);
        output = peer_next(who->peer, text);
    }
    ck_assert_int_eq(output, PEER_TEXT);
    ck_assert_msg(strstr(text, part) != NULL, "%.100s lacks %s", text, part);
}

static void write_to_host(int size) {
    (void)snprintf(text, sizeof text, SEND, size, 0);
    say(&guest, text);
}

static void pass_ticks(int ticks) {
    while (ticks-- > 0) {
        switchboard_tick(board);
    }
}

static void open_room(void) {
    static const ice_servers none;
    board = switchboard_create(&(switchboard_def){9, 9, RATE, IDLE_SECONDS, &none, wake, drop});
    host = (caller){peer_create(board, &host, "", true), false};
    guest = (caller){peer_create(board, &guest, "", true), false};
    say(&host, HELLO);
    say(&host, CLAIM);
    say(&guest, HELLO);
    expect(&host, "welcome");
    expect(&host, "claimed");
    expect(&guest, "welcome");
}

static void close_room(void) {
    peer_destroy(host.peer);
    peer_destroy(guest.peer);
    ck_assert_uint_eq(switchboard_count_rooms(board), 0);
    switchboard_destroy(board);
}

enum {
    PONG_TICKS = 5 * TICKS_PER_SECOND / 4
};

START_TEST(a_holder_that_answers_keeps_its_room) {
    for (int round = 0; round < 5; round++) {
        say(&guest, CLAIM);
        expect(&guest, "taken");
        ck_assert_int_eq(peer_next(host.peer, text), PEER_PING);
        pass_ticks(PONG_TICKS);
        peer_receive_pong(host.peer);
    }
    ck_assert(!host.dropped);
}
END_TEST

START_TEST(a_holder_that_has_vanished_loses_it_soon_after_the_first_claim) {
    for (int tick = 0; tick <= PONG_TICKS; tick++) {
        say(&guest, CLAIM);
        expect(&guest, "taken");
        pass_ticks(1);
    }
    ck_assert(host.dropped);
    say(&guest, CLAIM);
    expect(&guest, "claimed");
}
END_TEST

START_TEST(callers_learn_of_a_host_that_has_vanished) {
    write_to_host(1);
    pass_ticks(PONG_TICKS + 1);
    write_to_host(1);
    expect(&guest, "absent");
}
END_TEST

START_TEST(silence_is_allowed_for_the_idle_time_and_ten_seconds_before_hello) {
    caller mute = {peer_create(board, &mute, "", true), false};
    pass_ticks(10 * TICKS_PER_SECOND + 1);
    ck_assert(mute.dropped);
    peer_destroy(mute.peer);
    pass_ticks((IDLE_SECONDS - 10) * TICKS_PER_SECOND - 1);
    ck_assert(!host.dropped);
    say(&guest, HELLO);
    pass_ticks(1);
    ck_assert(host.dropped && !guest.dropped);
}
END_TEST

START_TEST(a_burst_and_the_steady_rate_pass_and_one_more_does_not) {
    pass_ticks(1);
    for (int sent = 1; sent <= (BURST_SECONDS + 30) * RATE; sent++) {
        write_to_host(1);
        expect(&host, "message");
        pass_ticks(sent >= BURST_SECONDS * RATE && sent % RATE == 0 ? TICKS_PER_SECOND : 0);
    }
    for (int sent = 0; sent < RATE / 10; sent++) {
        write_to_host(9500);
        expect(&host, "message");
    }
    write_to_host(1);
    expect(&guest, "busy");
    pass_ticks(TICKS_PER_SECOND);
    ck_assert_int_eq(peer_next(guest.peer, text), PEER_CLOSE);
    ck_assert_int_eq(peer_next(host.peer, text), PEER_NOTHING);
}
END_TEST

START_TEST(a_full_queue_refuses_the_sender_and_spares_the_receiver) {
    int fitting = MAX_QUEUED_BYTES / 16100;
    for (int sent = 0; sent < fitting; sent++) {
        write_to_host(16000);
    }
    ck_assert_int_eq(peer_next(guest.peer, text), PEER_NOTHING);
    write_to_host(16000);
    expect(&guest, "busy");
    for (int read = 0; read < fitting; read++) {
        expect(&host, "message");
        pass_ticks(5 * TICKS_PER_SECOND);
    }
    ck_assert(!host.dropped);
}
END_TEST

START_TEST(a_peer_that_reads_nothing_for_ten_seconds_is_dropped) {
    pass_ticks(60 * TICKS_PER_SECOND);
    say(&host, HELLO);
    pass_ticks(10 * TICKS_PER_SECOND);
    ck_assert(!host.dropped);
    say(&host, HELLO);
    pass_ticks(1);
    ck_assert(host.dropped);
}
END_TEST

static origin_verdict visit(origins *all, const char *forwarded) {
    ip_address address;
    origin *entered = NULL;
    ck_assert(ip_address_parse_forwarded(forwarded, &address));
    origin_verdict verdict = origins_enter(all, address, &entered);
    origin_leave(entered);
    return verdict;
}

START_TEST(reconnecting_is_limited_by_network_and_forgotten_in_time) {
    origins all = origins_create(2);
    const origin_verdict verdicts[] = {ORIGIN_WELCOME, ORIGIN_WELCOME, ORIGIN_BUSY, ORIGIN_BUSY,
                                       ORIGIN_FLOODING};
    for (int i = 0; i < 5; i++) {
        (void)snprintf(text, sizeof text, "2001:db8:0:1::%d", i);
        ck_assert_int_eq(visit(&all, text), verdicts[i]);
        ck_assert_int_eq(visit(&all, i % 2 ? "192.0.2.1" : "::ffff:192.0.2.1"), verdicts[i]);
    }
    ck_assert_int_eq(visit(&all, "2001:db8:0:2::1"), ORIGIN_WELCOME);
    ck_assert_int_eq(visit(&all, "192.0.2.1, 192.0.2.2"), ORIGIN_WELCOME);
    for (int tick = 0; tick < 2 * BURST_SECONDS * TICKS_PER_SECOND; tick++) {
        origins_tick(&all);
    }
    ck_assert_int_eq(g_tree_nnodes(all.by_name), 0);
    origins_destroy(&all);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_room, close_room);
    tcase_add_test(tests, a_holder_that_answers_keeps_its_room);
    tcase_add_test(tests, a_holder_that_has_vanished_loses_it_soon_after_the_first_claim);
    tcase_add_test(tests, callers_learn_of_a_host_that_has_vanished);
    tcase_add_test(tests, silence_is_allowed_for_the_idle_time_and_ten_seconds_before_hello);
    tcase_add_test(tests, a_burst_and_the_steady_rate_pass_and_one_more_does_not);
    tcase_add_test(tests, a_full_queue_refuses_the_sender_and_spares_the_receiver);
    tcase_add_test(tests, a_peer_that_reads_nothing_for_ten_seconds_is_dropped);
    tcase_add_test(tests, reconnecting_is_limited_by_network_and_forgotten_in_time);
}
