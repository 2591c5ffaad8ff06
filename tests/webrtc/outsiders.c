/* With programs that others wrote: coturn as a relay, and node-datachannel as a peer. */
#define _GNU_SOURCE /* memmem */
#include "net/transport/transport.h"
#include "tests/support/folder.h"
#include "tests/webrtc/meeting.h"

#define RELAY_SECRET "a-secret-for-this-test-alone"

static server rendezvous, outsider;

static void tear_down(void) {
    close_all_parties();
    stop_server(&outsider);
    stop_server(&rendezvous);
    leave_new_folder();
}

/* coturn */

static bool takes_connections(uint16_t port) {
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    GSocketAddress *address = g_inet_socket_address_new_from_string(LOOPBACK, port);
    bool taken = g_socket_connect(socket, address, NULL, NULL);
    g_object_unref(address);
    g_object_unref(socket);
    return taken;
}

/* The port stays bound here until coturn shares it, so that no other program can get it. */
static void start_relay(const char *name) {
    GSocket *reservation = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    uint16_t port = bind_to_free_port(reservation);
    outsider = start_server(
        "turnserver -n --listening-ip " LOOPBACK " --relay-ip " LOOPBACK " --listening-port %d "
        "--allow-loopback-peers --no-cli --no-tls --no-dtls --relay-threads 1 --realm test "
        "--use-auth-secret --static-auth-secret " RELAY_SECRET " --db users --pidfile pid "
        "--log-file log --no-stdout-log",
        port);
    RUN_UNTIL(takes_connections(port));
    g_object_unref(reservation);
    put_text("secret", RELAY_SECRET);
    char *options =
        g_strdup_printf("--stun %s:%d --turn %s:%d --turn-secret secret", name, port, name, port);
    rendezvous = start_rendezvous(options);
    g_free(options);
}

static void look_for_plain_text(uint8_t *datagram, size_t size) {
    ck_assert_ptr_null(memmem(datagram, size, "hear me", strlen("hear me")));
}

static bool is_relayed(const party *end) {
    rtk_webrtc_path path;
    ck_assert_uint_eq(rtk_webrtc_paths(&end->transport, &path, 1), 1);
    return path.relayed;
}

/* The bits of the case say whether the host, and whether the guest, insists on the relay. */
START_TEST(the_relay_is_used_only_if_it_must_be_and_reads_nothing) {
    start_relay(_i == 1 ? "localhost" : LOOPBACK);
    set_weather((weather){.meddle = look_for_plain_text});
    rtk_webrtc_def def = on_loopback(rendezvous.url);
    def.relay_only = (_i & 1) != 0;
    party *host = host_at(def);
    def.relay_only = (_i & 2) != 0;
    party *guest = join_as(def, host);
    assert_in_touch(host, guest);
    RUN_UNTIL(is_relayed(host) == (_i != 0) && is_relayed(guest) == (_i != 0));
}
END_TEST

/* node-datachannel, in a script that sends every message back */

static void send_and_await(party *self, rtk_channel channel, size_t size) {
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
    memset(data, (int)(size % 256), size);
    guint before = self->arrivals->len;
    assert_ok(self->transport.send(self->transport.self, self->latest, channel, data, size));
    RUN_UNTIL(self->arrivals->len > before);
    const arrival *echo = arrival_at(self, before);
    ck_assert(echo->channel == channel && echo->size == size &&
              memcmp(echo->data, data, size) == 0);
}

/* The script begins with three messages that break the rules, and leaves when it gets a zero. */
static void converse(party *self) {
    RUN_UNTIL(self->connections + self->disconnections > 0);
    assert_ok(self->reason);
    RUN_UNTIL(self->rejections == 3);
    for (size_t size = RTK_TRANSPORT_MESSAGE_LIMIT; size > 11; size -= 11) {
        send_and_await(self, RTK_CHANNEL_RELIABLE, size);
        send_and_await(self, RTK_CHANNEL_UNRELIABLE, size);
    }
    send_text(self, RTK_CHANNEL_RELIABLE, "");
    RUN_UNTIL(self->disconnections > 0);
    ck_assert_uint_eq(self->rejections, 3);
}

START_TEST(an_independent_peer_joins) {
    rendezvous = start_rendezvous("");
    party *host = host_at(on_loopback(rendezvous.url));
    outsider = start_server("node '%s' join %s", source_path("tests/webrtc/peer.js"),
                            host->invitation.text);
    converse(host);
}
END_TEST

START_TEST(an_independent_peer_hosts) {
    rendezvous = start_rendezvous("");
    outsider =
        start_server("node '%s' host %s", source_path("tests/webrtc/peer.js"), rendezvous.url);
    read_url(&outsider);
    converse(open_guest(on_loopback(NULL), outsider.url));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_new_folder, tear_down);
    tcase_add_loop_test(tests, the_relay_is_used_only_if_it_must_be_and_reads_nothing, 0, 4);
    tcase_add_test(tests, an_independent_peer_joins);
    tcase_add_test(tests, an_independent_peer_hosts);
}
