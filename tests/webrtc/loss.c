/* Under loss and delay, and beside ENet. */
#include <math.h>

#include <retick/enet.h>
#include <retick/secure.h>

#include "net/transport/transport.h"
#include "net/webrtc/dtls.h"
#include "tests/net/yard.h"
#include "tests/webrtc/mock.h"

enum {
    ONE_WAY_US = 50000,
    TICK_ROUNDS = 16,
    PLAYERS = 4,
};

static const uint32_t LOSSES[] = {0, 5, 20};

static uint32_t count_unreliable(const party *receiver) {
    uint32_t count = 0;
    for (guint i = 0; i < receiver->arrivals->len; i++) {
        count += g_array_index(receiver->arrivals, arrival, i).channel == RTK_CHANNEL_UNRELIABLE;
    }
    return count;
}

/* False if its datagram was lost. One of acknowledgements may go before it. */
static bool send_the_time(const party *from) {
    wire_totals before = get_wire_totals();
    uint64_t now_us = rounds_us();
    const rtk_transport *transport = &from->transport;
    assert_ok(transport->send(transport->self, from->latest, RTK_CHANNEL_UNRELIABLE, &now_us,
                              sizeof now_us));
    transport_flush(transport);
    ck_assert_uint_gt(get_wire_totals().datagrams, before.datagrams);
    return !get_wire_totals().last_was_lost;
}

/* A download fills the reliable channel meanwhile, and so there is always a lost message. */
START_TEST(an_unreliable_message_never_waits) {
    static const uint8_t BULK[RTK_TRANSPORT_MESSAGE_LIMIT];
    party *host = host_at(on_loopback(mock.url));
    party *guest = join(host);
    for (int i = 0; i < DOUBLED_DATAGRAMS; i++) {
        send_text(host, RTK_CHANNEL_RELIABLE, "from here on, each datagram goes once");
    }
    set_weather((weather){.delay_us = ONE_WAY_US, .loss_percent = LOSSES[_i]});
    uint32_t survivors = 0;
    for (int tick = 0; tick < 600; tick++) {
        for (int i = 0; i < tick / 100; i++) {
            assert_ok(host->transport.send(host->transport.self, host->latest, RTK_CHANNEL_RELIABLE,
                                           BULK, sizeof BULK));
        }
        run_for(TICK_ROUNDS * ROUND_US);
        survivors += send_the_time(host);
    }
    RUN_UNTIL(count_unreliable(guest) == survivors);
    for (guint i = 0; i < guest->arrivals->len; i++) {
        const arrival *message = arrival_at(guest, i);
        uint64_t sent_us = 0;
        memcpy(&sent_us, message->data, sizeof sent_us);
        ck_assert(message->channel == RTK_CHANNEL_RELIABLE ||
                  message->time_us - sent_us <= ONE_WAY_US + ROUND_US);
    }
}
END_TEST

START_TEST(messages_flow_as_soon_as_an_outage_ends) {
    party *host = host_at(on_loopback(mock.url));
    party *guest = join(host);
    set_weather((weather){.delay_us = ONE_WAY_US, .loss_percent = 100});
    send_text(host, RTK_CHANNEL_RELIABLE, "sent into the outage");
    for (int tick = 0; tick < 900; tick++) {
        run_for(TICK_ROUNDS * ROUND_US);
        send_the_time(host);
    }
    set_weather((weather){.delay_us = ONE_WAY_US});
    send_the_time(host);
    RUN_WITHIN(ONE_WAY_US, count_unreliable(guest) == 1);
    RUN_WITHIN(SECONDS(1) + ONE_WAY_US, guest->arrivals->len == 2); /* SCTP's longest wait */
}
END_TEST

START_TEST(a_slow_path_delivers_everything_before_a_disconnection) {
    enum {
        BURST = 2000
    }; /* 50 windows, and so 5 s */
    static const uint8_t BULK[RTK_TRANSPORT_MESSAGE_LIMIT];
    party *host = host_at(on_loopback(mock.url));
    party *guest = join(host);
    const rtk_transport *sender = &host->transport;
    set_weather((weather){.delay_us = ONE_WAY_US});
    for (int i = 0; i < BURST; i++) {
        assert_ok(
            sender->send(sender->self, host->latest, RTK_CHANNEL_RELIABLE, BULK, sizeof BULK));
    }
    sender->disconnect(sender->self, host->latest);
    RUN_UNTIL(guest->disconnections > 0);
    ck_assert_uint_eq(guest->arrivals->len, BURST);
}
END_TEST

/* The client's timeout_us of 10 s must leave time for a second try on a bad network. */
START_TEST(a_redial_soon_replaces_a_dead_connection_to_the_rendezvous) {
    party *guest = join(host_at(on_loopback(mock.url)));
    mock_forget_newest();
    const rtk_redialler *redialler = guest->transport.redialler;
    rtk_connection second = 0;
    assert_ok(redialler->redial(redialler->self, NULL, &second));
    RUN_WITHIN(SECONDS(2), guest->latest == second);
}
END_TEST

/* RFC 7983 tells DTLS from ICE by the first byte. */
static void spoil_every_second_dtls_datagram(uint8_t *datagram, size_t size) {
    static uint32_t count;
    if (size > 0 && datagram[0] >= 20 && datagram[0] <= 63 && count++ % 2 == 0) {
        memset(datagram, 0, size);
    }
}

static uint64_t time_to_join(party *host) {
    uint64_t start_us = rounds_us();
    join(host);
    return rounds_us() - start_us;
}

/* No handshake repeats a message sooner than 150 ms after it. */
START_TEST(a_lone_loss_does_not_hold_up_the_handshakes) {
    party *host = host_at(on_loopback(mock.url));
    set_weather((weather){.delay_us = ONE_WAY_US});
    uint64_t usual_us = time_to_join(host);
    set_weather((weather){.delay_us = ONE_WAY_US, .meddle = spoil_every_second_dtls_datagram});
    ck_assert_uint_lt(time_to_join(host), usual_us + 150000);
    set_weather((weather){0});
}
END_TEST

/* The rendezvous is not delayed here, and adds a few round trips of its own. */
START_TEST(joining_takes_at_most_three_seconds) {
    party *host = host_at(on_loopback(mock.url));
    set_weather((weather){.delay_us = ONE_WAY_US, .loss_percent = 5});
    uint64_t longest_us = 0;
    uint64_t total_us = 0;
    int calls = test_size(20, 200);
    for (int i = 0; i < calls; i++) {
        uint64_t start_us = rounds_us();
        party *guest = join(host);
        longest_us = MAX(longest_us, rounds_us() - start_us);
        total_us += rounds_us() - start_us;
        host->transport.disconnect(host->transport.self, host->latest);
        close_party(guest);
    }
    REPORT("joining: %.2f s on average, and at most %.2f\n", (double)total_us / calls / 1e6,
           (double)longest_us / 1e6);
    ck_assert_uint_le(longest_us, SECONDS(3));
    set_weather((weather){0});
}
END_TEST

/* Matches */

typedef struct network {
    rtk_transport host, guests[PLAYERS];
} network;

static network open_webrtc(void) {
    network net;
    rtk_webrtc_def def = on_loopback(mock.url);
    rtk_invitation invitation;
    assert_ok(rtk_webrtc_host(&def, &net.host, &invitation));
    for (size_t i = 0; i < PLAYERS; i++) {
        assert_ok(rtk_webrtc_join(&def, invitation.text, &net.guests[i]));
    }
    return net;
}

static network open_enet(void) {
    network net;
    rtk_enet_def def = rtk_enet_defaults();
    rtk_join_key key;
    def.port = 0;
    assert_ok(rtk_enet_listen(&def, &net.host));
    def.port = rtk_enet_port(&net.host);
    assert_ok(rtk_secure_host(NULL, &net.host, &key));
    for (size_t i = 0; i < PLAYERS; i++) {
        assert_ok(rtk_enet_dial(&def, &net.guests[i]));
        assert_ok(rtk_secure_join(NULL, key.text, &net.guests[i]));
    }
    return net;
}

typedef struct table {
    yard_state state;
    rtk_world *world;
    rtk_host *host;
    rtk_client *clients[PLAYERS];
} table;

static void lay_table(table *match, const network *net, uint64_t frames) {
    rtk_host_def def = rtk_host_defaults();
    assert_ok(yard_create(PLAYERS, 60, NULL, &match->world, &match->state));
    def.game = yard_game(PLAYERS);
    def.world = match->world;
    def.state = &match->state;
    def.transport = net->host;
    def.start_players = PLAYERS;
    def.last_frame = frames;
    assert_ok(rtk_host_create(&def, &match->host));
    for (size_t i = 0; i < PLAYERS; i++) {
        rtk_client_def player = rtk_client_defaults();
        player.game = def.game;
        player.read_input = yard_script;
        player.transport = net->guests[i];
        assert_ok(rtk_client_create(&player, &match->clients[i]));
    }
}

/* Each machine updates every 4 ms, in a round of its own. */
static rtk_phase update(const table *match) {
    uint64_t round = rounds_us() / ROUND_US;
    if (round % PLAYERS == 0) {
        assert_ok(rtk_host_update(match->host, rounds_us()));
    }
    assert_ok(rtk_client_update(match->clients[round % PLAYERS], rounds_us()));
    return rtk_host_get_info(match->host).phase;
}

typedef struct outcome {
    uint64_t inputs, late_inputs;
    double bytes_per_second; /* of one player, both ways together */
} outcome;

static outcome play(network net, uint64_t frames, uint32_t loss_percent) {
    table match;
    set_weather((weather){.delay_us = ONE_WAY_US});
    lay_table(&match, &net, frames);
    RUN_UNTIL(update(&match) == RTK_PHASE_PLAYING);
    set_weather((weather){.delay_us = ONE_WAY_US, .loss_percent = loss_percent});
    uint64_t start_us = rounds_us();
    uint64_t start_bytes = get_wire_totals().bytes;
    RUN_WITHIN(SECONDS(frames), update(&match) == RTK_PHASE_ENDED);
    outcome result = {.bytes_per_second = 1e6 * (double)(get_wire_totals().bytes - start_bytes) /
                                          (double)(rounds_us() - start_us) / PLAYERS};
    set_weather((weather){0});
    for (size_t i = 0; i < PLAYERS; i++) {
        ck_assert_uint_eq(rtk_client_get_info(match.clients[i]).checked.hash,
                          rtk_host_get_info(match.host).checked.hash);
        rtk_net_stats stats = rtk_client_get_stats(match.clients[i]);
        ck_assert_uint_eq(stats.desyncs + stats.repairs, 0);
        result.inputs += stats.inputs;
        result.late_inputs += stats.late_inputs;
        rtk_client_destroy(match.clients[i]);
        destroy_transport(&net.guests[i]);
    }
    rtk_host_destroy(match.host);
    destroy_transport(&net.host);
    rtk_world_destroy(match.world);
    return result;
}

static void report(const char *name, uint32_t loss_percent, outcome result) {
    REPORT("%-6s at %2u%% loss: %lu of %lu inputs late, %.0f bytes a second\n", name, loss_percent,
           result.late_inputs, result.inputs, result.bytes_per_second);
}

/* Of two counts of rare events with one mean, the difference has their sum as its variance. Inputs
 * are late in runs, so the margin is wider than the usual three deviations. */
START_TEST(inputs_are_late_no_more_often_than_over_enet) {
    uint64_t frames = (uint64_t)test_size(900, 10800);
    outcome enet = play(open_enet(), frames, LOSSES[_i]);
    outcome webrtc = play(open_webrtc(), frames, LOSSES[_i]);
    report("ENet", LOSSES[_i], enet);
    report("WebRTC", LOSSES[_i], webrtc);
    double deviation = sqrt((double)(enet.late_inputs + webrtc.late_inputs));
    ck_assert_double_le((double)webrtc.late_inputs, (double)enet.late_inputs + 5 * deviation);
    /* Its headers are less than twice ENet's, unless acknowledgements pile up. */
    ck_assert_double_le(webrtc.bytes_per_second, 2 * enet.bytes_per_second);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_mock, stop_mock);
    tcase_add_loop_test(tests, an_unreliable_message_never_waits, 0, G_N_ELEMENTS(LOSSES));
    tcase_add_test(tests, messages_flow_as_soon_as_an_outage_ends);
    tcase_add_test(tests, a_slow_path_delivers_everything_before_a_disconnection);
    tcase_add_test(tests, a_redial_soon_replaces_a_dead_connection_to_the_rendezvous);
    tcase_add_test(tests, a_lone_loss_does_not_hold_up_the_handshakes);
    tcase_add_test(tests, joining_takes_at_most_three_seconds);
    tcase_add_loop_test(tests, inputs_are_late_no_more_often_than_over_enet, 0,
                        G_N_ELEMENTS(LOSSES));
}
