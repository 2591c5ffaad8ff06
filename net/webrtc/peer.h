/* One WebRTC connection: data channels over SCTP, over DTLS, over a path that ICE has found. */
#ifndef RETICK_NET_WEBRTC_PEER_H
#define RETICK_NET_WEBRTC_PEER_H

#include "engine/base/memory.h"
#include "net/webrtc/dtls.h"
#include "net/webrtc/sctp.h"

typedef struct peer_link {
    const rtk_allocator *allocator;
    const dtls_identity *identity;
    ice_path path;
    dtls_session dtls;
    association sctp;
    bundler outgoing;
    uint16_t remote_port; /* SCTP's */
    bool established;     /* messages can be sent */
    bool readable;        /* some may have arrived */

    /* Reliable messages for which SCTP has no room yet, each after a backlog_entry. */
    byte_array backlog;
    uint32_t backlog_start, backlog_count;
} peer_link;

/* Sets up a peer, which must not move afterwards. Nothing is opened yet. */
void rtk_peer_init(peer_link *peer, ice_site *site, const dtls_identity *identity,
                   const rtk_allocator *allocator);

/* Opens the sockets, and fills in the rest of a description that has its role and mid. False if
 * there is no network. */
bool rtk_peer_open(peer_link *peer, const ice_servers *servers, description *own);

/* Starts to connect. This side starts the DTLS handshake if it is `active`. */
bool rtk_peer_meet(peer_link *peer, const description *remote, bool active);

/* For when the other side has left: acknowledges its last messages, and ends the session. */
void rtk_peer_take_leave(peer_link *peer);

/* Tells the other side, unless that has messages still to come. */
void rtk_peer_close(peer_link *peer);

/* Moves the handshakes on. */
void rtk_peer_update(peer_link *peer);

/* Puts what was sent on the wire, with any acknowledgements. */
void rtk_peer_flush(peer_link *peer);

rtk_status rtk_peer_send(peer_link *peer, message_kind kind, const void *data, size_t size);

/* False if nothing has arrived. MESSAGE_END comes after all that has. */
bool rtk_peer_receive(peer_link *peer, channel_message *message);

/* Whether the other side has every reliable message. */
bool rtk_peer_has_delivered(peer_link *peer);

static inline bool peer_has_ended(const peer_link *peer) {
    return peer->dtls.state == DTLS_ENDED;
}

#endif
