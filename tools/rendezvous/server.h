/* The rendezvous on the network: a WebSocket server, with TLS or without, on libwebsockets. */
#ifndef RETICK_TOOLS_RENDEZVOUS_SERVER_H
#define RETICK_TOOLS_RENDEZVOUS_SERVER_H

#include <stdint.h>

/* tools/rendezvous/command.c describes each one. */
typedef struct server_options {
    const char *address;
    uint64_t port;
    const char *certificate, *private_key;
    const char *proxy;
    const char *stun, *turn, *turn_secret;
    uint64_t turn_lifetime;
    uint64_t connections, rooms, per_address, rate, idle;
} server_options;

/* Prints its URL, and serves until SIGTERM or SIGINT. Returns the exit status. */
int server_run(const server_options *chosen);

#endif
