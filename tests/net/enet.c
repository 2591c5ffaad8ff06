/* Real UDP on loopback, within one process. */
#include <retick/enet.h>

#include "net/transport/transport.h"
#include "tests/net/yard.h"
#include "tests/support/suite.h"

static rtk_transport open_udp(rtk_status (*open)(const rtk_enet_def *, rtk_transport *),
                              uint16_t port) {
    rtk_enet_def def = rtk_enet_defaults();
    def.port = port;
    rtk_transport transport;
    assert_ok(open(&def, &transport));
    return transport;
}

/* The match's clock runs faster than the real one, which loopback can keep up with. */
static void play_a_match(const rtk_transport *listener) {
    yard_state state;
    rtk_host_def def = rtk_host_defaults();
    def.game = yard_game(1);
    def.state = &state;
    def.transport = *listener;
    def.start_players = 1;
    def.last_frame = 30;
    def.timeout_us = UINT32_MAX;
    assert_ok(yard_create(1, 60, NULL, &def.world, &state));
    rtk_client_def player = rtk_client_defaults();
    player.game = def.game;
    player.read_input = yard_script;
    player.transport = open_udp(rtk_enet_dial, rtk_enet_port(listener));
    rtk_host *host;
    rtk_client *client;
    assert_ok(rtk_host_create(&def, &host));
    assert_ok(rtk_client_create(&player, &client));
    for (uint64_t i = 0; i < 2000 && rtk_host_get_info(host).phase != RTK_PHASE_ENDED; i++) {
        rtk_enet_wait(listener, 1);
        assert_ok(rtk_host_update(host, i * 16667));
        assert_ok(rtk_client_update(client, i * 16667));
    }
    ck_assert_int_eq(rtk_client_get_info(client).phase, RTK_PHASE_ENDED);
    ck_assert_uint_eq(rtk_client_get_info(client).checked.hash,
                      rtk_host_get_info(host).checked.hash);
    ck_assert_uint_gt(rtk_enet_get_traffic(&player.transport).sent_bytes,
                      rtk_client_get_stats(client).sent_bytes);
    rtk_host_destroy(host);
    rtk_client_destroy(client);
    rtk_transport_destroy(&player.transport);
    rtk_world_destroy(def.world);
}

START_TEST(hosting_again_works_at_once_on_the_same_socket_or_the_same_port) {
    rtk_transport listener = open_udp(rtk_enet_listen, 0);
    uint16_t port = rtk_enet_port(&listener);
    play_a_match(&listener);
    play_a_match(&listener);
    rtk_transport_destroy(&listener);
    listener = open_udp(rtk_enet_listen, port);
    play_a_match(&listener);
    rtk_transport_destroy(&listener);
}
END_TEST

START_TEST(a_port_in_use_and_a_bad_address_are_told_apart) {
    rtk_transport listener = open_udp(rtk_enet_listen, 0);
    rtk_transport second;
    rtk_enet_def def = rtk_enet_defaults();
    def.port = rtk_enet_port(&listener);
    ck_assert_int_eq(rtk_enet_listen(&def, &second), RTK_ADDRESS_IN_USE);
    static const char *const bad[] = {"",
                                      ":80",
                                      "127.0.0.1:",
                                      "127.0.0.1:65536",
                                      "127.0.0.1:4294967297",
                                      "127.0.0.1:8x",
                                      "127.0.0.1:0",
                                      "127.0.0.256",
                                      "::1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        def.address = bad[i];
        ck_assert_msg(rtk_enet_dial(&def, &second) == RTK_BAD_ADDRESS, "took '%s'", bad[i]);
    }
    rtk_transport_destroy(&listener);
}
END_TEST

/* The port is this test's own, and nobody serves it. */
START_TEST(silence_is_unreachable_within_five_seconds) {
    rtk_transport deaf = open_udp(rtk_enet_listen, 0);
    rtk_transport caller = open_udp(rtk_enet_dial, rtk_enet_port(&deaf));
    rtk_transport_event event = {0};
    for (int waits = 0; waits < 50 && !transport_poll(&caller, 0, &event); waits++) {
        rtk_enet_wait(&caller, 100);
    }
    ck_assert_int_eq(event.kind, RTK_TRANSPORT_DISCONNECTED);
    ck_assert_int_eq(event.reason, RTK_UNREACHABLE);
    rtk_transport_destroy(&caller);
    rtk_transport_destroy(&deaf);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, hosting_again_works_at_once_on_the_same_socket_or_the_same_port);
    tcase_add_test(tests, a_port_in_use_and_a_bad_address_are_told_apart);
    tcase_add_test(tests, silence_is_unreachable_within_five_seconds);
}
