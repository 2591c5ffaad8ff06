/* The two messages by which a client joins: its hello, and the host's welcome. */
#ifndef RETICK_NET_HANDSHAKE_H
#define RETICK_NET_HANDSHAKE_H

#include <retick/client.h>

#include "net/session/terms.h"
#include "net/wire/link.h"

/* On the wire it follows the client's terms, so that any two versions can tell that they differ. */
typedef struct hello {
    uint32_t players;
    rtk_ticket ticket;
} hello;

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

void rtk_send_hello(peer_link *link, const terms *own, const hello *request);

/* Names the first of the terms that differs, or gives RTK_PROTOCOL_VIOLATION. */
rtk_status rtk_read_hello(bit_reader *reader, const terms *own, hello *request);

void rtk_send_welcome(peer_link *link, const welcome *answer);

/* False unless it is whole, and suits a game of so many seats. */
bool rtk_read_welcome(bit_reader *reader, uint32_t game_seats, welcome *answer);

void rtk_send_goodbye(peer_link *link, rtk_status reason);

#endif
