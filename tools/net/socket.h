/* The real network of `retick host` and `retick join`, as far as this build has one. Calls that
 * return an int say what went wrong, and give CARRY_ON or EXIT_BAD_INPUT. */
#ifndef RETICK_TOOLS_NET_SOCKET_H
#define RETICK_TOOLS_NET_SOCKET_H

#include <stdio.h>

#include <retick/secure.h>

#include "tools/cli/invitations.h"
#include "tools/net/common.h"

enum {
    DEFAULT_PORT = 28417
};

typedef struct socket_options {
    const char *address; /* for a client, it may be an invitation */
    uint64_t port;
    const char *key; /* of a client */
    bool open;
    rtk_webrtc_def webrtc; /* a host with no rendezvous uses UDP */
    link_options link;
} socket_options;

#define WEBRTC_OPTIONS(def)                                                                        \
    FLAG_OPTION("relay-only", &(def)->relay_only, "hide this machine's address behind the relay"), \
        TEXT_OPTION("authorities", "FILE", &(def)->authorities,                                    \
                    "PEM certificates that wss:// trusts")

/* Close one whatever the result of opening it. */
typedef struct net_socket {
    rtk_transport transport;
    rtk_transport bare;
    rtk_simnet *trouble;
    uint16_t port;
    rtk_join_key key;
    rtk_invitation invitation;
} net_socket;

int socket_listen(const socket_options *chosen, net_socket *opened);
int socket_dial(const socket_options *chosen, net_socket *opened);
void socket_close(net_socket *opened);

/* Prints how to join a client that has taken over, unless that is as it was. */
void socket_print_new_way_in(const net_socket *opened, FILE *log);

/* Sleeps for a moment, or until a datagram comes. Returns the time. */
uint64_t socket_wait(net_socket *opened);

/* Whether SIGTERM or SIGINT has come since a socket was opened. */
bool socket_interrupted(void);

/* Bytes so far, with every header down to IPv4's, but for a relay's. */
void socket_traffic(const net_socket *opened, uint64_t *sent, uint64_t *received);

#endif
