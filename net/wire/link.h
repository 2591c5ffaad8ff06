/* One connection, as host and client both see it: numbered packets, and what they measure.
 *
 * Every unreliable packet starts with
 *   check     16 bits of XXH3 over the rest, against garbage on an open transport
 *   kind      1 bit
 *   sequence  16 bits
 *   echo      a flag; the newest sequence heard (16 bits), and how long ago */
#ifndef RETICK_NET_LINK_H
#define RETICK_NET_LINK_H

#include <retick/session.h>

#include "net/wire/bits.h"

enum {
    PACKET_CAPACITY = 1152, /* leaves room for a transport that wraps another */
    SENT_TIMES = 2048,  /* packets; no more than these may be sent in a round trip that is timed */
    ALL_LOST = 1000000, /* loss is in parts per million */
};

typedef enum packet_kind {
    PACKET_INPUTS,
    PACKET_STATES
} packet_kind;

/* A packet or a reliable message being written. */
typedef struct packet {
    bit_writer bits;
    uint8_t data[PACKET_CAPACITY];
} packet;

typedef struct packet_header {
    packet_kind kind;
    bool newest;           /* not overtaken by a later one */
    bool has_echo;         /* the next two are known */
    uint64_t echo_sent_us; /* when this side sent the packet that is echoed */
    uint64_t echo_held_us; /* how long the other side had had it */
} packet_header;

typedef struct peer_link {
    const rtk_transport *transport;
    rtk_connection connection; /* 0 while there is none, and then nothing is sent */
    bool broken;               /* a reliable message could not be sent */
    bool paused;               /* this side stood still, so what arrives now has been waiting */

    int64_t next_sequence;
    uint32_t sent_us[SENT_TIMES]; /* the low half */
    int64_t newest_sequence;
    uint64_t seen;      /* bit n: `newest_sequence - n` has arrived */
    uint64_t newest_us; /* when it did */
    uint64_t heard_us;  /* when anything last did */

    bool timed; /* there is a round trip */
    uint32_t round_trip_us, jitter_us;
    uint32_t expected, arrived; /* recent packets */
    uint64_t sent_bytes, received_bytes, sent_packets, received_packets;
} peer_link;

void rtk_link_init(peer_link *link, const rtk_transport *transport, rtk_connection connection,
                   uint64_t now_us);

/* The same, but it keeps its totals. */
void rtk_link_renew(peer_link *link, const rtk_transport *transport, rtk_connection connection,
                    uint64_t now_us);

/* Closes its connection, if it has one. */
void rtk_link_cut(peer_link *link);

/* Call at the start of each update. Time in which this side stood still is not the other's silence.
 */
void rtk_link_note_pause(peer_link *link, uint64_t paused_us);

void rtk_link_begin_packet(const peer_link *link, packet_kind kind, uint64_t now_us, packet *out);
void rtk_link_send_packet(peer_link *link, packet *out, uint64_t now_us);

/* Reads a packet's header. False if it is damaged, repeated or too old. */
bool rtk_link_open_packet(peer_link *link, bit_reader *reader, uint64_t now_us,
                          packet_header *header);

/* A reliable message starts with a byte for its kind. */
void rtk_begin_message(uint32_t kind, packet *out);
void rtk_link_send_message(peer_link *link, packet *out);
uint32_t rtk_link_open_message(peer_link *link, bit_reader *reader, uint64_t now_us);

/* Of the packets that come this way. */
uint32_t rtk_link_loss(const peer_link *link);

/* Adds what the link measures to the counts that its owner keeps. */
rtk_net_stats rtk_link_stats(const peer_link *link, rtk_net_stats stats);

#endif
