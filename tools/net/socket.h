/* The real network of `retick host` and `retick join`, as far as this build has one. Calls that
 * return an int say what went wrong, and give CARRY_ON or EXIT_BAD_INPUT. */
#ifndef RETICK_TOOLS_NET_SOCKET_H
#define RETICK_TOOLS_NET_SOCKET_H

#include <retick/secure.h>

#include "tools/net/common.h"

enum {
    DEFAULT_PORT = 28417
};

typedef struct socket_options {
    const char *address;
    uint64_t port;
    const char *key; /* of a client */
    bool open;
    link_options link;
} socket_options;

/* Close one whatever the result of opening it. */
typedef struct udp_socket {
    rtk_transport transport;
    rtk_transport bare;
    rtk_simnet *trouble;
    uint16_t port;
    rtk_join_key key;
} udp_socket;

int socket_listen(const socket_options *chosen, udp_socket *opened);
int socket_dial(const socket_options *chosen, udp_socket *opened);
void socket_close(udp_socket *opened);

/* Sleeps for a moment, or until a datagram comes. Returns the time. */
uint64_t socket_wait(udp_socket *opened);

/* Whether SIGTERM or SIGINT has come since a socket was opened. */
bool socket_interrupted(void);

/* Bytes so far, with every header down to IP's. */
void socket_traffic(const udp_socket *opened, uint64_t *sent, uint64_t *received);

#endif
