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

static rtk_status add_trouble(const link_options *chosen, udp_socket *opened) {
    if (chosen->rtt + chosen->jitter + chosen->loss + chosen->reorder + chosen->duplicate == 0) {
        return RTK_OK;
    }
    rtk_simnet_def def = net_conditions(chosen, opened->port);
    rtk_status status = rtk_simnet_create(&def, &opened->trouble);
    return status == RTK_OK ? rtk_simnet_wrap(opened->trouble, &opened->transport) : status;
}

static int add_encryption(const char *key, udp_socket *opened) {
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

static int open_socket(const socket_options *chosen, bool listening, udp_socket *opened) {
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
    (void)signal(SIGTERM, note_signal);
    (void)signal(SIGINT, note_signal);
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN); /* a match outlives the reader of its recording */
#endif
    return chosen->open ? CARRY_ON : add_encryption(chosen->key, opened);
}

int socket_listen(const socket_options *chosen, udp_socket *opened) {
    return open_socket(chosen, true, opened);
}

int socket_dial(const socket_options *chosen, udp_socket *opened) {
    if (chosen->open == (chosen->key != NULL)) {
        return cli_fail("give either the host's --key, or --open if the host has none");
    }
    return open_socket(chosen, false, opened);
}

void socket_close(udp_socket *opened) {
    rtk_transport_destroy(&opened->transport);
    rtk_simnet_destroy(opened->trouble);
}

uint64_t socket_wait(udp_socket *opened) {
    rtk_enet_wait(&opened->bare, WAIT_MS);
    uint64_t now_us = clock_ns() / 1000;
    if (opened->trouble != NULL) {
        rtk_simnet_update(opened->trouble, now_us);
    }
    return now_us;
}

void socket_traffic(const udp_socket *opened, uint64_t *sent, uint64_t *received) {
    rtk_enet_traffic traffic = rtk_enet_get_traffic(&opened->bare);
    *sent = traffic.sent_bytes + UDP_AND_IP_HEADERS * traffic.sent_packets;
    *received = traffic.received_bytes + UDP_AND_IP_HEADERS * traffic.received_packets;
}
