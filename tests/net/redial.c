/* Reconnection and migration over the real transports, on loopback and within one process. The
 * match's clock is virtual, and loopback keeps up with it. */
#include <retick/enet.h>
#include <retick/secure.h>

#include "tests/net/yard.h"
#include "tests/support/suite.h"

enum {
    PLAYERS = 3, /* the first is on the host's machine */
    ROUND_US = 16667,
    PATIENCE_ROUNDS = 3600,
};

typedef struct table {
    bool encrypted;
    yard_state state;
    rtk_world *world;
    rtk_host *host;
    bool host_frozen;
    uint32_t depositions;
    rtk_transport ends[PLAYERS + 1];
    uint16_t ports[PLAYERS + 1];
    rtk_client *clients[PLAYERS + 1]; /* the last joins late */
    uint64_t now_us;
} table;

static rtk_client_def player_def(void) {
    rtk_client_def def = rtk_client_defaults();
    def.game = yard_game(PLAYERS + 1);
    def.read_input = yard_script;
    return def;
}

static void join(table *test, uint32_t index, uint32_t hosts_index) {
    rtk_transport *end = &test->ends[index];
    rtk_enet_def udp = rtk_enet_defaults();
    udp.port = test->ports[hosts_index];
    assert_ok(rtk_enet_dial(&udp, end));
    rtk_transport socket = *end;
    if (test->encrypted) {
        rtk_join_key key;
        assert_ok(rtk_secure_get_key(&test->ends[hosts_index], &key));
        assert_ok(rtk_secure_join(NULL, key.text, end));
        ck_assert_int_eq(rtk_secure_get_key(end, &key), RTK_BAD_STATE);
    }
    rtk_client_def def = player_def();
    def.transport = *end;
    assert_ok(rtk_client_create(&def, &test->clients[index]));
    assert_ok(rtk_client_stand_by(test->clients[index]));
    assert_ok(rtk_client_update(test->clients[index], test->now_us)); /* which binds its socket */
    test->ports[index] = rtk_enet_port(&socket);
}

static void play_round(table *test) {
    test->now_us += ROUND_US;
    if (test->host != NULL && !test->host_frozen) {
        assert_ok(rtk_host_update(test->host, test->now_us));
        uint32_t count = 0;
        const rtk_net_event *events = rtk_host_events(test->host, &count);
        for (uint32_t i = 0; i < count; i++) {
            test->depositions += events[i].kind == RTK_NET_DEPOSED;
        }
    }
    for (uint32_t i = test->host_frozen ? 1 : 0; i <= PLAYERS; i++) {
        if (test->clients[i] != NULL) {
            assert_ok(rtk_client_update(test->clients[i], test->now_us));
        }
    }
}

#define RUN_UNTIL(test, condition)                                                                 \
    for (int rounds = 0; !(condition); play_round(test)) {                                         \
        ck_assert_msg(rounds++ < PATIENCE_ROUNDS, "never: %s", #condition);                        \
    }

static void start(table *test, bool encrypted) {
    *test = (table){.encrypted = encrypted};
    assert_ok(rtk_enet_listen(NULL, &test->ends[0]));
    test->ports[0] = rtk_enet_port(&test->ends[0]);
    rtk_join_key key;
    assert_ok(encrypted ? rtk_secure_host(NULL, &test->ends[0], &key) : RTK_OK);
    assert_ok(yard_create(PLAYERS + 1, 60, NULL, &test->world, &test->state));
    rtk_client_def local = player_def();
    rtk_host_def def = rtk_host_defaults();
    def.game = local.game;
    def.world = test->world;
    def.state = &test->state;
    def.transport = test->ends[0];
    def.start_players = PLAYERS;
    def.migrate = true;
    assert_ok(rtk_host_create(&def, &test->host));
    assert_ok(rtk_host_join(test->host, &local, &test->clients[0]));
    for (uint32_t i = 1; i < PLAYERS; i++) {
        join(test, i, 0);
    }
    RUN_UNTIL(test, rtk_host_get_info(test->host).frame >= 30);
}

static void close_first_machine(table *test) {
    rtk_client_destroy(test->clients[0]);
    rtk_host_destroy(test->host);
    rtk_transport_destroy(&test->ends[0]);
    test->clients[0] = NULL;
    test->host = NULL;
}

static uint32_t await_successor(table *test) {
    for (uint32_t i = 1; i < PLAYERS; i++) {
        RUN_UNTIL(test, rtk_client_get_stats(test->clients[i]).migrations == 1);
    }
    return rtk_client_host(test->clients[1]) != NULL ? 1 : 2;
}

static void finish(table *test, rtk_host *host) {
    uint64_t frame = rtk_host_get_info(host).frame;
    RUN_UNTIL(test, rtk_host_get_info(host).frame >= frame + 30);
    rtk_host_end(host);
    RUN_UNTIL(test, rtk_host_get_info(host).phase == RTK_PHASE_ENDED);
    for (uint32_t i = test->clients[0] == NULL; i <= PLAYERS && test->clients[i] != NULL; i++) {
        rtk_client_info info = rtk_client_get_info(test->clients[i]);
        ck_assert_int_eq(info.phase, RTK_PHASE_ENDED);
        ck_assert_uint_eq(info.checked.hash, rtk_host_get_info(host).checked.hash);
        ck_assert_uint_eq(rtk_client_get_stats(test->clients[i]).desyncs, 0);
    }
    for (uint32_t i = 1; i <= PLAYERS; i++) {
        rtk_client_destroy(test->clients[i]);
        rtk_transport_destroy(&test->ends[i]);
    }
    close_first_machine(test);
    rtk_world_destroy(test->world);
}

START_TEST(a_client_whose_connection_breaks_dials_again) {
    table test;
    start(&test, _i == 1);
    rtk_client_info before = rtk_client_get_info(test.clients[1]);
    rtk_peer_info peers[PLAYERS];
    for (uint32_t i = rtk_host_peers(test.host, peers, PLAYERS); i-- > 0;) {
        if (peers[i].peer == before.peer) {
            test.ends[0].disconnect(test.ends[0].self, peers[i].connection);
        }
    }
    RUN_UNTIL(&test, rtk_client_get_stats(test.clients[1]).reconnections == 1);
    ck_assert_uint_eq(rtk_client_get_info(test.clients[1]).seats, before.seats);
    ck_assert_uint_ne(rtk_client_get_info(test.clients[1]).connection, before.connection);
    finish(&test, test.host);
}
END_TEST

START_TEST(a_successor_takes_over_and_admits_a_newcomer) {
    table test;
    start(&test, _i == 1);
    close_first_machine(&test);
    uint32_t heir = await_successor(&test);
    join(&test, PLAYERS, heir);
    RUN_UNTIL(&test, rtk_client_get_info(test.clients[PLAYERS]).phase == RTK_PHASE_PLAYING);
    finish(&test, rtk_client_host(test.clients[heir]));
}
END_TEST

START_TEST(a_host_that_froze_finds_its_successor_and_plays_on) {
    table test;
    start(&test, _i == 1);
    rtk_seats seats = rtk_client_get_info(test.clients[0]).seats;
    test.host_frozen = true;
    rtk_host *successor = rtk_client_host(test.clients[await_successor(&test)]);
    test.host_frozen = false;
    RUN_UNTIL(&test, (rtk_host_get_info(successor).ready & seats) != 0);
    ck_assert_uint_eq(test.depositions, 1);
    ck_assert_uint_eq(rtk_client_get_info(test.clients[0]).seats, seats);
    finish(&test, successor);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_client_whose_connection_breaks_dials_again, 0, 2);
    tcase_add_loop_test(tests, a_successor_takes_over_and_admits_a_newcomer, 0, 2);
    tcase_add_loop_test(tests, a_host_that_froze_finds_its_successor_and_plays_on, 0, 2);
}
