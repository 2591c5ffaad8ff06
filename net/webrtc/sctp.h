/* Data channels (RFC 8831) over usrsctp. An *association* is SCTP's word for a connection, and each
 * channel is one of its streams. Any thread may use its own associations. */
#ifndef RETICK_NET_WEBRTC_SCTP_H
#define RETICK_NET_WEBRTC_SCTP_H

#include <glib.h>

#include "net/webrtc/bundler.h"

typedef enum message_kind {
    MESSAGE_UNRELIABLE = RTK_CHANNEL_UNRELIABLE,
    MESSAGE_RELIABLE = RTK_CHANNEL_RELIABLE,
    MESSAGE_TEXT, /* the transport's own, on the reliable channel */
    MESSAGE_BAD,  /* too large, empty, or on another stream */
    MESSAGE_END,  /* the association is over */
} message_kind;

typedef struct channel_message {
    message_kind kind;
    size_t size;
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT + 1]; /* followed by a zero */
} channel_message;

typedef struct association {
    struct socket *socket; /* null unless it is open */
    guint slot;            /* from 1; usrsctp takes it for an address */
    GByteArray *outbox;    /* packets from usrsctp, each after its size. Any thread may add to it */
    GByteArray *sending;   /* trades places with the outbox */
    int send_limit;        /* as last set */
    bool within_message;   /* the start of one that is too large has been read */
} association;

/* Starts the handshake, as both sides do. Close the association even if this fails. */
bool rtk_sctp_open(association *link, uint16_t remote_port);

/* Says nothing to the peer. Also for an association that was never opened. */
void rtk_sctp_close(association *link);

/* True once the handshake is over. Call it until then, as it also changes the timers. */
bool rtk_sctp_finish_handshake(association *link);

/* Runs the timers of every association in the process. */
void rtk_sctp_run_timers(void);

void rtk_sctp_take_packet(association *link, const uint8_t *packet, size_t size);
void rtk_sctp_give_packets(association *link, bundler *out);

/* False if there is no room for the message yet. */
bool rtk_sctp_send(association *link, message_kind kind, const void *data, size_t size);

/* False if none has arrived. */
bool rtk_sctp_receive(association *link, channel_message *message);

bool rtk_sctp_all_acknowledged(association *link);

#endif
