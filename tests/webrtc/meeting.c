#define _DEFAULT_SOURCE
#include "tests/webrtc/meeting.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "net/transport/transport.h"

enum {
    LONGEST_ROUND_US = 50000,
};

static GList *parties;
static void (*round_chore)(void);
static uint64_t elapsed_us;

/* Servers. Check ends those that a failed test leaves behind, as they are in its process group. */

server start_server(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char **words = NULL;
    server started = {0};
    ck_assert(g_shell_parse_argv(command, NULL, &words, NULL));
    ck_assert_msg(
        g_spawn_async_with_pipes(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
                                 NULL, NULL, &started.process, NULL, &started.output, NULL, NULL),
        "cannot run %s", command);
    g_strfreev(words);
    g_free(command);
    return started;
}

void read_url(server *running) {
    for (char *next = running->url; read(running->output, next, 1) == 1 && *next != '\n';) {
        next++;
    }
    ck_assert(g_str_has_prefix(g_strchomp(running->url), "ws"));
}

server start_rendezvous(const char *options) {
    server started =
        start_server("'%s' rendezvous --port 0 %s", g_getenv("RETICK_COMMAND"), options);
    read_url(&started);
    return started;
}

void stop_server(server *running) {
    if (running->process != 0) {
        kill(running->process, SIGTERM);
        waitpid(running->process, NULL, 0);
        close(running->output);
        running->process = 0;
    }
}

uint16_t bind_to_free_port(GSocket *socket) {
    GSocketAddress *wanted = g_inet_socket_address_new_from_string(LOOPBACK, 0);
    ck_assert(g_socket_bind(socket, wanted, TRUE, NULL));
    GSocketAddress *given = g_socket_get_local_address(socket, NULL);
    uint16_t port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(given));
    g_object_unref(given);
    g_object_unref(wanted);
    return port;
}

/* Transports */

rtk_webrtc_def on_loopback(const char *rendezvous) {
    rtk_webrtc_def def = rtk_webrtc_defaults();
    def.rendezvous = rendezvous;
    def.address = LOOPBACK;
    return def;
}

static party *add_party(void) {
    party *added = g_new0(party, 1);
    added->arrivals = g_array_new(FALSE, FALSE, sizeof(arrival));
    parties = g_list_append(parties, added);
    return added;
}

party *open_host(rtk_webrtc_def def) {
    party *host = add_party();
    assert_ok(rtk_webrtc_host(&def, &host->transport, &host->invitation));
    return host;
}

party *open_guest(rtk_webrtc_def def, const char *invitation) {
    party *guest = add_party();
    assert_ok(rtk_webrtc_join(&def, invitation, &guest->transport));
    return guest;
}

void destroy_transport(rtk_transport *transport) {
    hurry_clock(true);
    rtk_transport_destroy(transport);
    hurry_clock(false);
}

void close_party(party *leaving) {
    parties = g_list_remove(parties, leaving);
    destroy_transport(&leaving->transport);
    g_array_unref(leaving->arrivals);
    g_free(leaving);
}

void close_all_parties(void) {
    while (parties != NULL) {
        close_party(parties->data);
    }
}

party *host_at(rtk_webrtc_def def) {
    party *host = open_host(def);
    RUN_UNTIL(rtk_webrtc_room_status(&host->transport) == RTK_OK);
    return host;
}

party *join_as(rtk_webrtc_def def, party *host) {
    uint32_t before = host->connections;
    party *guest = open_guest(def, host->invitation.text);
    RUN_UNTIL(guest->disconnections > 0 || (guest->connections > 0 && host->connections > before));
    assert_ok(guest->reason);
    return guest;
}

party *join(party *host) {
    return join_as(on_loopback(NULL), host);
}

void send_text(const party *from, rtk_channel channel, const char *text) {
    const rtk_transport *transport = &from->transport;
    assert_ok(transport->send(transport->self, from->latest, channel, text, strlen(text) + 1));
    transport_flush(transport);
}

const arrival *arrival_at(const party *receiver, guint index) {
    ck_assert_uint_lt(index, receiver->arrivals->len);
    return &g_array_index(receiver->arrivals, arrival, index);
}

static void assert_heard(const party *from, const party *to, rtk_channel channel) {
    guint before = to->arrivals->len;
    send_text(from, channel, "can you hear me?");
    RUN_UNTIL(to->arrivals->len > before);
    const arrival *heard = arrival_at(to, before);
    ck_assert_uint_eq(heard->connection, to->latest);
    ck_assert_int_eq(heard->channel, channel);
    ck_assert_str_eq((const char *)heard->data, "can you hear me?");
}

void assert_in_touch(party *one, party *other) {
    assert_heard(one, other, RTK_CHANNEL_RELIABLE);
    assert_heard(other, one, RTK_CHANNEL_RELIABLE);
    assert_heard(one, other, RTK_CHANNEL_UNRELIABLE);
    assert_heard(other, one, RTK_CHANNEL_UNRELIABLE);
}

/* Time */

static void note_event(party *self, const rtk_transport_event *event) {
    if (event->kind == RTK_TRANSPORT_CONNECTED) {
        self->connections++;
        self->latest = event->connection;
    } else if (event->kind == RTK_TRANSPORT_RECEIVED) {
        arrival message = {event->connection, event->channel, elapsed_us, event->size, {0}};
        memcpy(message.data, event->data, event->size);
        g_array_append_val(self->arrivals, message);
    } else if (event->kind == RTK_TRANSPORT_REJECTED) {
        self->rejections++;
    } else if (!event->retrying) {
        self->disconnections++;
        self->reason = event->reason;
    }
}

void set_chore(void (*chore)(void)) {
    round_chore = chore;
}

void run_round(void) {
    static gint64 last_us;
    pass_time(ROUND_US);
    gint64 now_us = g_get_monotonic_time();
    elapsed_us += (uint64_t)MIN(now_us - last_us, LONGEST_ROUND_US);
    last_us = now_us;
    deliver_datagrams();
    if (round_chore != NULL) {
        round_chore();
    }
    for (const GList *item = parties; item != NULL; item = item->next) {
        party *each = item->data;
        rtk_transport_event event;
        while (transport_poll(&each->transport, elapsed_us, &event)) {
            note_event(each, &event);
        }
        transport_flush(&each->transport);
    }
}

uint64_t rounds_us(void) {
    return elapsed_us;
}

void run_for(uint64_t duration_us) {
    for (uint64_t end_us = elapsed_us + duration_us; elapsed_us < end_us;) {
        run_round();
    }
}
