/* The messages by which a client comes and goes: its hello or its comeback, the host's welcome,
 * and the goodbye. */
#ifndef RETICK_NET_HANDSHAKE_H
#define RETICK_NET_HANDSHAKE_H

#include <retick/client.h>

#include "net/session/chronicle.h"
#include "net/session/terms.h"

/* A hello is the client's terms, so that any two versions can tell that they differ, then this. */
typedef struct join_request {
    uint32_t players;
    rtk_ticket ticket;
    uint32_t payload_size;
    uint8_t payload[RTK_MAX_JOIN_PAYLOAD_SIZE];
} join_request;

/* From a client that has been welcomed before, and has lost its host. To a successor it is also a
 * vote, and a promise to confirm no more until it has been answered. */
typedef struct comeback {
    rtk_peer peer; /* 0 if there has been no comeback */
    rtk_seats seats;
    rtk_ticket proof; /* its ticket; for a successor, the pledge (ticket.h) */
    lineage history;
    bool has_point; /* it has a world, which the inputs lead on from */
    match_point point;
    uint64_t level_name; /* of the one that it holds for later; 0 for none */
    bool started;        /* it knows that the countdown has begun */
    bool host_left;      /* and said so */
    uint64_t last_frame; /* 0 if it knows of none */
} comeback;

typedef struct welcome {
    rtk_peer peer;
    uint32_t open_seats;
    rtk_seats seats;
    rtk_ticket ticket; /* blank if it stays the same */
    uint32_t hz;
    rtk_net_mode mode;
    uint32_t hash_interval;
    uint64_t last_frame;  /* 0 for never */
    uint32_t takeover_us; /* 0 unless the host migrates */
    lineage history;
    uint32_t commands[RTK_MAX_SEATS]; /* that the host has had from each of the client's seats */

    /* These answer a comeback. */
    bool started;
    bool continues;   /* from the client's point; otherwise a checkpoint follows */
    bool keeps_level; /* the level that the client holds is still wanted */
} welcome;

/* From either side. The bytes are the game's own reason. */
typedef struct goodbye {
    rtk_status reason;
    const uint8_t *bytes;
    uint32_t size;
} goodbye;

void rtk_send_hello(peer_link *link, const terms *own, const join_request *request);

/* Names the first of the terms that differs, or gives RTK_PROTOCOL_VIOLATION. */
rtk_status rtk_read_hello(bit_reader *reader, const terms *own, join_request *request);

void rtk_write_comeback(const comeback *back, packet *message);

/* False if it is bad. */
bool rtk_read_comeback(bit_reader *reader, comeback *back);

void rtk_send_welcome(peer_link *link, const welcome *answer);

/* False unless it is whole, and suits a game of so many seats. */
bool rtk_read_welcome(bit_reader *reader, uint32_t game_seats, welcome *answer);

void rtk_send_goodbye(peer_link *link, const goodbye *words);

/* False if it is bad. A reason that no goodbye gives is read as `unknown`. */
bool rtk_read_goodbye(bit_reader *reader, rtk_status unknown, goodbye *words);

#endif
