/* The UDP transport when peers are late, silent or unreachable. All of it is on loopback. */
#include <errno.h>
#include <string.h>

#include <enet/enet.h>

#include <retick/enet.h>

#include "net/transport/transport.h"
#include "tests/net/yard.h"
#include "tests/support/suite.h"

enum {
    MAX_ROUNDS = 20000, /* for what must happen soon; each waits up to a millisecond */
    CALLERS = 3,
};

/* A socket, and what has come in on it. Messages hold their own number. */
typedef struct end {
    rtk_transport transport;
    rtk_connection connections[CALLERS];
    uint32_t connected, received, disconnected;
} end;

static rtk_transport open_listener(void) {
    rtk_transport transport;
    assert_ok(rtk_enet_listen(NULL, &transport));
    return transport;
}

static rtk_transport dial(const rtk_transport *listener) {
    rtk_enet_def def = rtk_enet_defaults();
    def.port = rtk_enet_port(listener);
    rtk_transport transport;
    assert_ok(rtk_enet_dial(&def, &transport));
    return transport;
}

static void drain(end *side) {
    rtk_transport_event event;
    while (transport_poll(&side->transport, 0, &event)) {
        if (event.kind == RTK_TRANSPORT_CONNECTED) {
            side->connections[side->connected++] = event.connection;
        } else if (event.kind == RTK_TRANSPORT_DISCONNECTED) {
            side->disconnected++;
        } else if (side->disconnected > 0 || event.data[0] != (uint8_t)side->received++) {
            ck_abort_msg("message %d came out of turn", event.data[0]);
        }
    }
}

/* Serves both ends until a count of theirs has reached `wanted`. `other` may be null. */
static void await(end *side, end *other, const uint32_t *count, uint32_t wanted) {
    for (int round = 0; round < MAX_ROUNDS && *count < wanted; round++) {
        if (other != NULL) {
            drain(other);
        }
        rtk_enet_wait(&side->transport, 1);
        drain(side);
    }
    ck_assert_uint_eq(*count, wanted);
}

static rtk_status send_number(const end *side, int to, rtk_channel channel, uint32_t number) {
    const uint8_t message[RTK_TRANSPORT_MESSAGE_LIMIT] = {(uint8_t)number};
    return side->transport.send(side->transport.self, side->connections[to], channel, message,
                                sizeof message);
}

static end call(end *listener) {
    end caller = {.transport = dial(&listener->transport)};
    await(listener, &caller, &listener->connected, listener->connected + 1);
    return caller;
}

static void let_time_pass(enet_uint32 ms) {
    enet_time_set(enet_time_get() + ms);
}

START_TEST(last_messages_reach_a_peer_that_is_late) {
    end ends[2] = {{.transport = open_listener()}};
    ends[1] = call(&ends[0]);
    end *leaver = &ends[_i % 2];
    end *late = &ends[1 - _i % 2];
    for (uint32_t number = 0; number < 20; number++) {
        assert_ok(send_number(leaver, 0, RTK_CHANNEL_RELIABLE, number));
    }
    if (_i < 2) {
        leaver->transport.disconnect(leaver->transport.self, leaver->connections[0]);
    }
    rtk_transport_destroy(&leaver->transport);
    await(late, NULL, &late->disconnected, 1);
    ck_assert_uint_eq(late->received, 20);
    rtk_transport_destroy(&late->transport);
}
END_TEST

START_TEST(a_peer_that_takes_nothing_is_queued_only_so_much) {
    end listener = {.transport = open_listener()};
    end caller = call(&listener);
    uint32_t sent = 0;
    while (sent < 50000 && send_number(&listener, 0, RTK_CHANNEL_RELIABLE, sent) == RTK_OK) {
        if (++sent % 1000 == 0) {
            transport_flush(&listener.transport);
        }
    }
    ck_assert_uint_eq(sent, 8192);
    ck_assert_int_eq(send_number(&listener, 0, RTK_CHANNEL_RELIABLE, sent), RTK_LIMIT_REACHED);
    await(&caller, &listener, &caller.received, sent);
    assert_ok(send_number(&listener, 0, RTK_CHANNEL_RELIABLE, sent));
    rtk_transport_destroy(&caller.transport);
    rtk_transport_destroy(&listener.transport);
}
END_TEST

START_TEST(silence_never_ends_a_connection_before_the_match_would) {
    end listener = {.transport = open_listener()};
    end caller = call(&listener);
    assert_ok(send_number(&listener, 0, RTK_CHANNEL_RELIABLE, 0));
    for (uint32_t second = 0; second <= UINT32_MAX / 1000000; second++) {
        let_time_pass(1000);
        drain(&listener);
    }
    ck_assert_uint_eq(listener.disconnected, 0);
    await(&caller, &listener, &caller.received, 1);
    rtk_transport_destroy(&caller.transport);
    rtk_transport_destroy(&listener.transport);
}
END_TEST

/* Matches */

typedef struct server {
    yard_state state;
    rtk_host_def def;
    rtk_host *host;
    uint64_t now_us;
} server;

typedef struct player_end {
    rtk_transport transport;
    rtk_client *client;
} player_end;

static void open_server(server *lobby) {
    *lobby = (server){.def = rtk_host_defaults()};
    lobby->def.game = yard_game(1);
    lobby->def.state = &lobby->state;
    lobby->def.transport = open_listener();
    assert_ok(yard_create(1, 60, NULL, &lobby->def.world, &lobby->state));
    assert_ok(rtk_host_create(&lobby->def, &lobby->host));
}

static void close_server(server *lobby) {
    rtk_host_destroy(lobby->host);
    rtk_transport_destroy(&lobby->def.transport);
    rtk_world_destroy(lobby->def.world);
}

static player_end join(const server *lobby, uint32_t connect_timeout_us) {
    rtk_client_def def = rtk_client_defaults();
    def.game = lobby->def.game;
    def.transport = dial(&lobby->def.transport);
    def.connect_timeout_us = connect_timeout_us;
    player_end player = {.transport = def.transport};
    assert_ok(rtk_client_create(&def, &player.client));
    return player;
}

static void leave(player_end *player) {
    rtk_client_destroy(player->client);
    rtk_transport_destroy(&player->transport);
}

/* Serves the host, and any client, until the host has an event of that kind. */
static rtk_net_event await_event(server *lobby, rtk_client *client, rtk_net_event_kind kind) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        lobby->now_us += 100;
        if (client != NULL) {
            assert_ok(rtk_client_update(client, lobby->now_us));
        }
        rtk_enet_wait(&lobby->def.transport, 1);
        assert_ok(rtk_host_update(lobby->host, lobby->now_us));
        uint32_t count = 0;
        const rtk_net_event *events = rtk_host_events(lobby->host, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == kind) {
                return events[i];
            }
        }
    }
    ck_abort_msg("the host never had an event of kind %d", kind);
    return (rtk_net_event){0};
}

/* The match has one seat, so each player needs the last one to have freed it. */
START_TEST(leaving_frees_the_seat_though_the_host_is_late) {
    server lobby;
    open_server(&lobby);
    for (int i = 0; i < 3; i++) {
        player_end player = join(&lobby, UINT32_MAX);
        ck_assert_uint_eq(await_event(&lobby, player.client, RTK_NET_READY).seats, 1);
        leave(&player);
        assert_ok(await_event(&lobby, NULL, RTK_NET_LEFT).reason);
    }
    close_server(&lobby);
}
END_TEST

START_TEST(a_client_dials_for_as_long_as_its_timeout_says) {
    server lobby;
    open_server(&lobby);
    player_end patient = join(&lobby, 60000000);
    player_end hasty = join(&lobby, 10000000);
    for (; lobby.now_us < 20000000; lobby.now_us += 100000) {
        let_time_pass(100);
        assert_ok(rtk_client_update(patient.client, lobby.now_us));
        assert_ok(rtk_client_update(hasty.client, lobby.now_us));
        bool is_closed = rtk_client_get_info(hasty.client).phase == RTK_PHASE_CLOSED;
        ck_assert_int_eq(is_closed, lobby.now_us > 10000000);
    }
    ck_assert_int_eq(rtk_client_get_info(hasty.client).reason, RTK_UNREACHABLE);
    leave(&hasty);
    ck_assert_uint_eq(await_event(&lobby, patient.client, RTK_NET_READY).seats, 1);
    leave(&patient);
    close_server(&lobby);
}
END_TEST

/* Failed sends. On Linux, a program's own sendmsg() is the one that ENet calls. */
#ifdef __linux__

static uint16_t unreachable_ports[CALLERS];
static uint32_t datagrams_to_lose;

__attribute__((visibility("default"))) ssize_t sendmsg(int fd, const struct msghdr *message,
                                                       int flags) {
    const struct sockaddr_in *to = message->msg_name;
    for (size_t i = 0; i < COUNT_OF(unreachable_ports); i++) {
        if (unreachable_ports[i] == ntohs(to->sin_port)) {
            errno = ENETUNREACH;
            return -1;
        }
    }
    uint8_t datagram[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        if (message->msg_iov[i].iov_len > 0) {
            memcpy(datagram + size, message->msg_iov[i].iov_base, message->msg_iov[i].iov_len);
            size += message->msg_iov[i].iov_len;
        }
    }
    if (datagrams_to_lose > 0) {
        datagrams_to_lose--;
        return (ssize_t)size;
    }
    return sendto(fd, datagram, size, flags, message->msg_name, message->msg_namelen);
}

/* The healthy peer is the last that ENet comes to. Nothing waits: loopback delivers at once. */
START_TEST(unreachable_peers_do_not_delay_a_healthy_one) {
    end listener = {.transport = open_listener()};
    end callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = call(&listener);
    }
    end *healthy = &callers[CALLERS - 1];
    unreachable_ports[0] = rtk_enet_port(&callers[0].transport);
    unreachable_ports[1] = rtk_enet_port(&callers[1].transport);
    for (uint32_t tick = 0; tick < 300; tick++) {
        for (int i = 0; i < CALLERS; i++) {
            assert_ok(send_number(&listener, i, (rtk_channel)_i, tick));
        }
        transport_flush(&listener.transport);
        rtk_enet_wait(&healthy->transport, 1000);
        drain(healthy);
        ck_assert_uint_eq(healthy->received, tick + 1);

        assert_ok(send_number(healthy, 0, (rtk_channel)_i, tick));
        transport_flush(&healthy->transport);
        assert_ok(send_number(&listener, 0, (rtk_channel)_i, tick));
        assert_ok(send_number(&listener, 1, (rtk_channel)_i, tick));
        rtk_enet_wait(&listener.transport, 1000);
        drain(&listener);
        ck_assert_uint_eq(listener.received, tick + 1);
    }
    memset(unreachable_ports, 0, sizeof unreachable_ports);
    for (int i = 0; i < CALLERS; i++) {
        rtk_transport_destroy(&callers[i].transport);
    }
    rtk_transport_destroy(&listener.transport);
}
END_TEST

START_TEST(a_last_message_that_is_lost_is_sent_again) {
    end listener = {.transport = open_listener()};
    end caller = call(&listener);
    let_time_pass(40); /* which the caller takes for the round trip */
    rtk_enet_wait(&caller.transport, 1000);
    drain(&caller);
    assert_ok(send_number(&caller, 0, RTK_CHANNEL_RELIABLE, 0));
    datagrams_to_lose = 1;
    rtk_transport_destroy(&caller.transport);
    ck_assert_uint_eq(datagrams_to_lose, 0);
    await(&listener, NULL, &listener.disconnected, 1);
    ck_assert_uint_eq(listener.received, 1);
    rtk_transport_destroy(&listener.transport);
}
END_TEST

#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, last_messages_reach_a_peer_that_is_late, 0, 4);
    tcase_add_test(tests, a_peer_that_takes_nothing_is_queued_only_so_much);
    tcase_add_test(tests, silence_never_ends_a_connection_before_the_match_would);
    tcase_add_test(tests, leaving_frees_the_seat_though_the_host_is_late);
    tcase_add_test(tests, a_client_dials_for_as_long_as_its_timeout_says);
#ifdef __linux__
    tcase_add_loop_test(tests, unreachable_peers_do_not_delay_a_healthy_one, 0, 2);
    tcase_add_test(tests, a_last_message_that_is_lost_is_sent_again);
#endif
}
