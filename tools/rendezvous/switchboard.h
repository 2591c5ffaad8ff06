/* What a rendezvous does, without the network: it gives out rooms, and passes messages between
 * peers. docs/signalling.md is its specification. */
#ifndef RETICK_TOOLS_RENDEZVOUS_SWITCHBOARD_H
#define RETICK_TOOLS_RENDEZVOUS_SWITCHBOARD_H

#include <stddef.h>

#include "tools/rendezvous/allowance.h"
#include "tools/rendezvous/ice_servers.h"

enum {
    MAX_MESSAGE_BYTES = 16384,
    MAX_QUEUED_BYTES = 262144 /* from others, for one peer */
};

typedef struct switchboard switchboard;
typedef struct peer peer;

/* A `link` is the caller's own name for a peer's connection. The two hooks may not call back. */
typedef struct switchboard_def {
    uint64_t max_peers, max_rooms;
    uint64_t rate; /* messages a second from one peer. A message counts once more for each kB */
    uint64_t idle_seconds;
    const ice_servers *servers; /* borrowed */
    void (*wake)(void *link);   /* peer_next() has something for it */
    void (*drop)(void *link);   /* it is to be cut off, with no more ado */
} switchboard_def;

switchboard *switchboard_create(const switchboard_def *def);

/* Destroy every peer first. */
void switchboard_destroy(switchboard *board);

/* Call it TICKS_PER_SECOND times a second. */
void switchboard_tick(switchboard *board);

/* Has every peer close, and any that comes later. */
void switchboard_close(switchboard *board);

uint64_t switchboard_count_peers(const switchboard *board);
uint64_t switchboard_count_rooms(const switchboard *board);

/* `account` is borrowed, for the peer's credentials. One that is not `welcome` is told that the
 * server is busy. */
peer *peer_create(switchboard *board, void *link, const char *account, bool welcome);
void peer_destroy(peer *self);

/* Takes a piece of a WebSocket message. */
void peer_receive(peer *self, const void *bytes, size_t size, bool is_text, bool is_last);
void peer_receive_pong(peer *self);

typedef enum peer_output {
    PEER_NOTHING,
    PEER_PING,
    PEER_TEXT,
    PEER_CLOSE
} peer_output;

/* Takes what is to be sent next. */
peer_output peer_next(peer *self, char text[MAX_MESSAGE_BYTES + 1]);

#endif
