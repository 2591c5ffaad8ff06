/* Calls that succeed, through the real rendezvous. */
#include "net/transport/transport.h"
#include "tests/webrtc/meeting.h"

static server rendezvous;
static party *host;

static void set_up(void) {
    rendezvous = start_rendezvous("");
    host = host_at(on_loopback(rendezvous.url));
}

static void tear_down(void) {
    close_all_parties();
    stop_server(&rendezvous);
}

static rtk_status send_bytes(const party *from, rtk_channel channel, const void *data,
                             size_t size) {
    return from->transport.send(from->transport.self, from->latest, channel, data, size);
}

/* Message `index` has that many bytes, less whole multiples of the limit. */
static size_t fill_message(uint32_t index, uint8_t *data) {
    size_t size = index % RTK_TRANSPORT_MESSAGE_LIMIT + 1;
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)(index + 7 * i);
    }
    return size;
}

static void send_numbered(const party *from, rtk_channel channel, uint32_t index) {
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
    assert_ok(send_bytes(from, channel, data, fill_message(index, data)));
}

static void assert_numbered(const party *receiver, rtk_channel channel, uint32_t count) {
    ck_assert_uint_eq(receiver->arrivals->len, count);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
        const arrival *message = arrival_at(receiver, i);
        ck_assert(message->channel == channel && message->size == fill_message(i, data) &&
                  memcmp(message->data, data, message->size) == 0);
    }
}

START_TEST(an_invitation_is_enough_for_a_direct_path) {
    party *guest = join(host);
    assert_in_touch(host, guest);
    rtk_webrtc_path path;
    ck_assert_uint_eq(rtk_webrtc_paths(&guest->transport, &path, 1), 1);
    ck_assert(path.connection == guest->latest && !path.relayed && !path.ipv6);
    ck_assert_int_eq(rtk_webrtc_room_status(&guest->transport), RTK_NOT_CONNECTED);
    ck_assert_uint_gt(rtk_webrtc_get_traffic(&guest->transport).received_bytes, 0);
}
END_TEST

static bool has_ipv6(void) {
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV6, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
    GSocketAddress *address = g_inet_socket_address_new_from_string("::1", 0);
    bool bound = socket != NULL && g_socket_bind(socket, address, FALSE, NULL);
    g_clear_object(&socket);
    g_object_unref(address);
    return bound;
}

START_TEST(ipv6_alone_is_enough) {
    server other = start_rendezvous("--bind ::1");
    rtk_webrtc_def def = on_loopback(other.url);
    def.address = "::1";
    party *modern = host_at(def);
    assert_in_touch(modern, join_as(def, modern));
    rtk_webrtc_path path;
    ck_assert_uint_eq(rtk_webrtc_paths(&modern->transport, &path, 1), 1);
    ck_assert(path.ipv6 && !path.relayed);
    stop_server(&other);
}
END_TEST

START_TEST(messages_of_every_size_arrive_whole) {
    rtk_channel channel = (rtk_channel)_i;
    party *guest = join(host);
    for (uint32_t i = 0; i < RTK_TRANSPORT_MESSAGE_LIMIT; i++) {
        send_numbered(guest, channel, i);
        if (i % 20 == 19) { /* a reply carries the acknowledgements, so the window never fills */
            RUN_UNTIL(host->arrivals->len > i);
            send_text(host, RTK_CHANNEL_RELIABLE, "go on");
            RUN_UNTIL(guest->arrivals->len > i / 20);
        }
    }
    assert_numbered(host, channel, RTK_TRANSPORT_MESSAGE_LIMIT);
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT + 1] = {0};
    ck_assert_int_eq(send_bytes(guest, channel, data, sizeof data), RTK_MESSAGE_TOO_LARGE);
    ck_assert_int_eq(send_bytes(guest, channel, data, 0), RTK_BAD_ARGUMENT);
}
END_TEST

START_TEST(a_disconnection_comes_after_every_reliable_message) {
    enum {
        BURST = 2000
    }; /* many windows */
    party *guest = join(host);
    for (uint32_t i = 0; i < BURST; i++) {
        send_numbered(host, RTK_CHANNEL_RELIABLE, i);
    }
    host->transport.disconnect(host->transport.self, host->latest);
    ck_assert_int_eq(send_bytes(host, RTK_CHANNEL_RELIABLE, "x", 1), RTK_NOT_CONNECTED);
    RUN_UNTIL(guest->disconnections > 0);
    assert_ok(guest->reason);
    assert_numbered(guest, RTK_CHANNEL_RELIABLE, BURST);
}
END_TEST

START_TEST(last_words_get_out_of_a_transport_that_is_destroyed) {
    party *guest = join(host);
    send_numbered(guest, RTK_CHANNEL_RELIABLE, 0);
    close_party(guest);
    RUN_UNTIL(host->disconnections > 0);
    assert_numbered(host, RTK_CHANNEL_RELIABLE, 1);
    ck_assert_uint_eq(rtk_webrtc_paths(&host->transport, NULL, 0), 0);
}
END_TEST

START_TEST(many_guests_join_at_once) {
    enum {
        GUESTS = 16
    };
    party *guests[GUESTS];
    for (size_t i = 0; i < GUESTS; i++) {
        guests[i] = open_guest(on_loopback(NULL), host->invitation.text);
    }
    for (size_t i = 0; i < GUESTS; i++) {
        RUN_UNTIL(guests[i]->connections > 0);
        send_text(guests[i], RTK_CHANNEL_RELIABLE, "here");
    }
    RUN_UNTIL(host->arrivals->len == GUESTS);
    ck_assert_uint_eq(rtk_webrtc_paths(&host->transport, NULL, 0), GUESTS);
}
END_TEST

enum {
    THREADS = 3,
    RALLY = 50
};

/* Sends a message at first, and another for each answer. Gives the count of those. */
static uint32_t rally(const rtk_transport *transport) {
    uint32_t received = 0;
    rtk_transport_event event = {0};
    gint64 deadline_us = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    while (received < RALLY && g_get_monotonic_time() < deadline_us) {
        rtk_webrtc_wait(transport, 10);
        while (transport_poll(transport, 0, &event)) {
            received += event.kind == RTK_TRANSPORT_RECEIVED;
            if (received < RALLY && event.kind != RTK_TRANSPORT_DISCONNECTED) {
                transport->send(transport->self, event.connection, RTK_CHANNEL_RELIABLE, "o", 1);
            }
        }
    }
    return received;
}

static gpointer visit_and_rally(gpointer count) {
    rtk_webrtc_def def = on_loopback(NULL);
    rtk_transport transport = {0};
    if (rtk_webrtc_join(&def, host->invitation.text, &transport) == RTK_OK) {
        *(uint32_t *)count = rally(&transport);
    }
    rtk_transport_destroy(&transport);
    return NULL;
}

START_TEST(each_transport_may_have_its_own_thread) {
    GThread *threads[THREADS];
    uint32_t counts[THREADS] = {0};
    for (size_t i = 0; i < THREADS; i++) {
        threads[i] = g_thread_new("guest", visit_and_rally, &counts[i]);
    }
    for (guint answered = 0; answered < THREADS * RALLY; answered++) {
        RUN_UNTIL(host->arrivals->len > answered);
        host->latest = arrival_at(host, answered)->connection;
        send_text(host, RTK_CHANNEL_RELIABLE, "o");
    }
    RUN_UNTIL(host->disconnections == THREADS);
    for (size_t i = 0; i < THREADS; i++) {
        g_thread_join(threads[i]);
        ck_assert_uint_eq(counts[i], RALLY);
    }
}
END_TEST

START_TEST(the_rendezvous_can_stop_and_come_back) {
    party *guest = join(host);
    stop_server(&rendezvous);
    RUN_UNTIL(rtk_webrtc_room_status(&host->transport) == RTK_RENDEZVOUS_UNREACHABLE);
    assert_in_touch(host, guest);

    char *same_port =
        g_strdup_printf("--port %ld", strtol(strrchr(rendezvous.url, ':') + 1, NULL, 10));
    rendezvous = start_rendezvous(same_port);
    g_free(same_port);
    RUN_UNTIL(rtk_webrtc_room_status(&host->transport) == RTK_OK);
    assert_in_touch(host, join(host));
    ck_assert_uint_eq(host->disconnections + guest->disconnections, 0);
}
END_TEST

START_TEST(an_identity_keeps_an_invitation_across_a_restart) {
    static const uint8_t IDENTITY[RTK_WEBRTC_IDENTITY_SIZE] = {1, 2, 3};
    rtk_webrtc_def def = on_loopback(rendezvous.url);
    def.identity = IDENTITY;
    def.page = "https://game.example/play?level=2";
    party *first = host_at(def);
    party *second = open_host(def);
    ck_assert_str_eq(first->invitation.text, second->invitation.text);
    ck_assert(g_str_has_prefix(first->invitation.text, "https://game.example/play?level=2#r1."));
    RUN_UNTIL(rtk_webrtc_room_status(&second->transport) == RTK_ADDRESS_IN_USE);
    close_party(first);
    RUN_UNTIL(rtk_webrtc_room_status(&second->transport) == RTK_OK);
    assert_in_touch(second, join(second));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_invitation_is_enough_for_a_direct_path);
    if (has_ipv6()) {
        tcase_add_test(tests, ipv6_alone_is_enough);
    }
    tcase_add_loop_test(tests, messages_of_every_size_arrive_whole, 0, 2);
    tcase_add_test(tests, a_disconnection_comes_after_every_reliable_message);
    tcase_add_test(tests, last_words_get_out_of_a_transport_that_is_destroyed);
    tcase_add_test(tests, many_guests_join_at_once);
    tcase_add_test(tests, each_transport_may_have_its_own_thread);
    tcase_add_test(tests, the_rendezvous_can_stop_and_come_back);
    tcase_add_test(tests, an_identity_keeps_an_invitation_across_a_restart);
}
