#include "tools/net/socket.h"

#include <signal.h>

#include <retick/enet.h>

#include "tools/cli/clock.h"

enum {
    WAIT_MS = 2,
    UDP_AND_IP_HEADERS = 28,
};

static volatile sig_atomic_t interrupted;

static void note_signal(int number) {
    (void)number;
    interrupted = 1;
}

bool socket_interrupted(void) {
    return interrupted != 0;
}

static rtk_status add_trouble(const link_options *chosen, net_socket *opened) {
    if (chosen->rtt + chosen->jitter + chosen->loss + chosen->reorder + chosen->duplicate == 0) {
        return RTK_OK;
    }
    rtk_simnet_def def = net_conditions(chosen, opened->port);
    rtk_status status = rtk_simnet_create(&def, &opened->trouble);
    return status == RTK_OK ? rtk_simnet_wrap(opened->trouble, &opened->transport) : status;
}

static int add_encryption(const char *key, net_socket *opened) {
#ifdef RETICK_WITH_SODIUM
    rtk_secure_def def = rtk_secure_defaults();
    return key != NULL
               ? cli_check(rtk_secure_join(&def, key, &opened->transport), "--key")
               : cli_check(rtk_secure_host(&def, &opened->transport, &opened->key), "encryption");
#else
    (void)key;
    (void)opened;
    return cli_fail("this build has no libsodium, so it can only play with --open");
#endif
}

static void catch_signals(void) {
    (void)signal(SIGTERM, note_signal);
    (void)signal(SIGINT, note_signal);
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN); /* a match outlives the reader of its recording */
#endif
}

static int open_udp(const socket_options *chosen, bool listening, net_socket *opened) {
    rtk_enet_def def = rtk_enet_defaults();
    def.address = chosen->address;
    def.port = (uint16_t)chosen->port;
    rtk_status status =
        listening ? rtk_enet_listen(&def, &opened->bare) : rtk_enet_dial(&def, &opened->bare);
    opened->transport = opened->bare;
    opened->port = rtk_enet_port(&opened->bare);
    status = status == RTK_OK ? add_trouble(&chosen->link, opened) : status;
    if (status != RTK_OK) {
        return cli_check(status, chosen->address);
    }
    catch_signals();
    return chosen->open ? CARRY_ON : add_encryption(chosen->key, opened);
}

/* An invitation is given out only once it works. */
static rtk_status await_room(const rtk_transport *transport) {
    uint64_t deadline_ns = clock_ns() + UINT64_C(1000) * RTK_WEBRTC_CALL_TIMEOUT_US;
    while (rtk_webrtc_room_status(transport) == RTK_NOT_CONNECTED) {
        if (clock_ns() > deadline_ns) {
            return RTK_RENDEZVOUS_UNREACHABLE;
        }
        rtk_webrtc_wait(transport, WAIT_MS);
    }
    return rtk_webrtc_room_status(transport);
}

static int open_webrtc(const socket_options *chosen, bool hosting, net_socket *opened) {
    const rtk_webrtc_def *def = &chosen->webrtc;
    rtk_status status = hosting ? rtk_webrtc_host(def, &opened->bare, &opened->invitation)
                                : rtk_webrtc_join(def, chosen->address, &opened->bare);
    opened->transport = opened->bare;
    status = status == RTK_OK && hosting ? await_room(&opened->bare) : status;
    status = status == RTK_OK ? add_trouble(&chosen->link, opened) : status;
    if (status != RTK_OK) {
        return hosting ? cli_fail("%s: %s", def->rendezvous, explain_opening(def, status))
                       : cli_fail("cannot join: %s", explain_opening(def, status));
    }
    catch_signals();
    return CARRY_ON;
}

int socket_listen(const socket_options *chosen, net_socket *opened) {
    return chosen->webrtc.rendezvous != NULL ? open_webrtc(chosen, true, opened)
                                             : open_udp(chosen, true, opened);
}

int socket_dial(const socket_options *chosen, net_socket *opened) {
    if (is_link(chosen->address)) {
        return open_webrtc(chosen, false, opened);
    }
    if (chosen->open == (chosen->key != NULL)) {
        return cli_fail("that is not an invitation; for an address, give either the host's --key, "
                        "or --open if the host has none");
    }
    return open_udp(chosen, false, opened);
}

void socket_print_new_way_in(const net_socket *opened, FILE *log) {
    uint16_t port = rtk_enet_port(&opened->bare);
    if (port != 0) {
        fprintf(log, "listening on port %u\n", port);
    }
#ifdef RETICK_WITH_SODIUM
    rtk_join_key key;
    if (rtk_secure_get_key(&opened->transport, &key) == RTK_OK) {
        fprintf(log, "key %s\n", key.text);
    }
#endif
}

void socket_close(net_socket *opened) {
    rtk_transport_destroy(&opened->transport);
    rtk_simnet_destroy(opened->trouble);
}

/* Here and below, each kind of transport ignores the other's calls. */
uint64_t socket_wait(net_socket *opened) {
    rtk_enet_wait(&opened->bare, WAIT_MS);
    rtk_webrtc_wait(&opened->bare, WAIT_MS);
    uint64_t now_us = clock_ns() / 1000;
    if (opened->trouble != NULL) {
        rtk_simnet_update(opened->trouble, now_us);
    }
    return now_us;
}

void socket_traffic(const net_socket *opened, uint64_t *sent, uint64_t *received) {
    rtk_enet_traffic udp = rtk_enet_get_traffic(&opened->bare);
    rtk_webrtc_traffic webrtc = rtk_webrtc_get_traffic(&opened->bare);
    *sent = udp.sent_bytes + webrtc.sent_bytes +
            UDP_AND_IP_HEADERS * (udp.sent_packets + webrtc.sent_packets);
    *received = udp.received_bytes + webrtc.received_bytes +
                UDP_AND_IP_HEADERS * (udp.received_packets + webrtc.received_packets);
}
