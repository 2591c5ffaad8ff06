#include "net/webrtc/peer.h"

enum {
    MAX_BACKLOG = 8192
};

typedef struct backlog_entry {
    uint16_t kind, size;
} backlog_entry;

/* Packets, going up and down the layers */

static void start_sctp_once_secure(peer_link *peer) {
    if (peer->dtls.state == DTLS_SECURE && peer->sctp.slot == 0 &&
        !rtk_sctp_open(&peer->sctp, peer->remote_port)) {
        rtk_sctp_close(&peer->sctp);
        peer->dtls.state = DTLS_ENDED;
    }
}

static void on_packet(void *self, const uint8_t *packet, size_t size) {
    peer_link *peer = self;
    start_sctp_once_secure(peer);
    if (peer->sctp.socket != NULL) {
        rtk_sctp_take_packet(&peer->sctp, packet, size);
        peer->readable = true;
    }
}

static void on_datagram(void *self, const uint8_t *datagram, size_t size) {
    peer_link *peer = self;
    rtk_dtls_receive(&peer->dtls, datagram, size, on_packet, peer);
}

static void send_packet(void *self, const uint8_t *packet, size_t size) {
    peer_link *peer = self;
    rtk_dtls_send(&peer->dtls, packet, size);
}

/* Opening and closing */

void rtk_peer_init(peer_link *peer, ice_site *site, const dtls_identity *identity,
                   const rtk_allocator *allocator) {
    *peer = (peer_link){.allocator = allocator,
                        .identity = identity,
                        .outgoing = {.send = send_packet, .self = peer},
                        .path = {.site = site, .on_datagram = on_datagram, .self = peer}};
}

bool rtk_peer_open(peer_link *peer, const ice_servers *servers, description *own) {
    bool calling = own->role == ROLE_EITHER;
    if (!rtk_ice_open(&peer->path, servers, calling)) {
        return false;
    }
    rtk_ice_describe(&peer->path, own);
    own->fingerprint = peer->identity->fingerprint;
    own->sctp_port = SCTP_PORT;
    return true;
}

bool rtk_peer_meet(peer_link *peer, const description *remote, bool active) {
    peer->remote_port = remote->sctp_port;
    rtk_ice_meet(&peer->path, remote);
    return rtk_dtls_open(&peer->dtls, peer->identity, &peer->path, &remote->fingerprint, active);
}

void rtk_peer_update(peer_link *peer) {
    if (peer->established) {
        return;
    }
    rtk_dtls_update(&peer->dtls);
    start_sctp_once_secure(peer);
    if (peer->sctp.socket != NULL) {
        peer->established = rtk_sctp_finish_handshake(&peer->sctp);
        rtk_peer_flush(peer);
    }
}

bool rtk_peer_has_delivered(peer_link *peer) {
    return peer->sctp.socket == NULL ||
           (peer->backlog_count == 0 && rtk_sctp_all_acknowledged(&peer->sctp));
}

void rtk_peer_take_leave(peer_link *peer) {
    rtk_peer_flush(peer);
    rtk_bundler_finish(&peer->outgoing);
    rtk_dtls_shut_down(&peer->dtls);
}

void rtk_peer_close(peer_link *peer) {
    if (rtk_peer_has_delivered(peer)) {
        rtk_peer_take_leave(peer);
    }
    rtk_sctp_close(&peer->sctp);
    rtk_dtls_close(&peer->dtls);
    rtk_ice_close(&peer->path);
    rtk_release(peer->allocator, peer->backlog.items);
}

/* Messages */

static rtk_status add_to_backlog(peer_link *peer, message_kind kind, const void *data,
                                 size_t size) {
    backlog_entry entry = {(uint16_t)kind, (uint16_t)size};
    byte_array *backlog = &peer->backlog;
    if (peer->backlog_count >= MAX_BACKLOG && kind != MESSAGE_TEXT) {
        return RTK_LIMIT_REACHED;
    }
    if (!array_reserve(peer->allocator, backlog, backlog->count + sizeof entry + size)) {
        return RTK_NO_MEMORY;
    }
    memcpy(backlog->items + backlog->count, &entry, sizeof entry);
    memcpy(backlog->items + backlog->count + sizeof entry, data, size);
    backlog->count += (uint32_t)(sizeof entry + size);
    peer->backlog_count++;
    return RTK_OK;
}

static void send_backlog(peer_link *peer) {
    while (peer->backlog_count > 0) {
        const uint8_t *next = peer->backlog.items + peer->backlog_start;
        backlog_entry entry;
        memcpy(&entry, next, sizeof entry);
        if (!rtk_sctp_send(&peer->sctp, (message_kind)entry.kind, next + sizeof entry,
                           entry.size)) {
            break;
        }
        peer->backlog_start += (uint32_t)sizeof entry + entry.size;
        peer->backlog_count--;
    }
    if (peer->backlog_start > peer->backlog.count / 2) {
        array_remove_first(&peer->backlog, peer->backlog_start);
        peer->backlog_start = 0;
    }
}

/* Sending to a peer that has just left is no failure, for its last words may be still unread. */
rtk_status rtk_peer_send(peer_link *peer, message_kind kind, const void *data, size_t size) {
    if (kind == MESSAGE_UNRELIABLE) {
        (void)rtk_sctp_send(&peer->sctp, kind, data, size);
        return RTK_OK;
    }
    if (peer->backlog_count == 0 && rtk_sctp_send(&peer->sctp, kind, data, size)) {
        return RTK_OK;
    }
    return add_to_backlog(peer, kind, data, size);
}

void rtk_peer_flush(peer_link *peer) {
    if (peer->sctp.socket != NULL) {
        send_backlog(peer);
        rtk_sctp_give_packets(&peer->sctp, &peer->outgoing);
        rtk_bundler_flush(&peer->outgoing);
    }
}

bool rtk_peer_receive(peer_link *peer, channel_message *message) {
    peer->readable = peer->readable && rtk_sctp_receive(&peer->sctp, message);
    if (!peer->readable && peer_has_ended(peer)) {
        message->kind = MESSAGE_END;
        return true;
    }
    return peer->readable;
}
