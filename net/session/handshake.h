/* The messages by which a client comes and goes: its hello, the host's welcome, and the goodbye. */
#ifndef RETICK_NET_HANDSHAKE_H
#define RETICK_NET_HANDSHAKE_H

#include <retick/client.h>

#include "net/session/terms.h"
#include "net/wire/link.h"

/* A hello is the client's terms, so that any two versions can tell that they differ, then this. */
typedef struct join_request {
    uint32_t players;
    rtk_ticket ticket;
    uint32_t payload_size;
    uint8_t payload[RTK_MAX_JOIN_PAYLOAD_SIZE];
} join_request;

typedef struct welcome {
    rtk_peer peer;
    uint32_t open_seats;
    rtk_seats seats;
    rtk_ticket ticket;
    uint32_t hz;
    rtk_net_mode mode;
    uint32_t hash_interval;
    uint64_t last_frame; /* 0 for never */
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

void rtk_send_welcome(peer_link *link, const welcome *answer);

/* False unless it is whole, and suits a game of so many seats. */
bool rtk_read_welcome(bit_reader *reader, uint32_t game_seats, welcome *answer);

void rtk_send_goodbye(peer_link *link, const goodbye *words);

/* False if it is bad. A reason that no goodbye gives is read as `unknown`. */
bool rtk_read_goodbye(bit_reader *reader, rtk_status unknown, goodbye *words);

#endif
