/* Encryption of a path by OpenSSL's DTLS 1.2. Each side has a certificate that it signed itself,
 * and accepts only the one whose hash, or *fingerprint*, was in the other's description. */
#ifndef RETICK_NET_WEBRTC_DTLS_H
#define RETICK_NET_WEBRTC_DTLS_H

#include <openssl/types.h>

#include "net/webrtc/ice.h"

enum {
    /* The first datagrams go out twice. They carry the handshakes of DTLS, SCTP and the match,
     * where each loss would add a time-out to a player's wait. DTLS drops the spare copies. */
    DOUBLED_DATAGRAMS = 24
};

/* What the sessions of one transport have in common. */
typedef struct dtls_identity {
    SSL_CTX *settings;
    digest fingerprint;
} dtls_identity;

typedef enum dtls_state {
    DTLS_UNOPENED,
    DTLS_SHAKING_HANDS,
    DTLS_SECURE,
    DTLS_ENDED
} dtls_state;

typedef struct dtls_session {
    ice_path *path;
    SSL *ssl;
    dtls_state state;
    digest expected;  /* the peer's fingerprint */
    uint32_t doubled; /* datagrams that were sent twice */
    bool impostor;    /* it showed another certificate */
} dtls_session;

/* Makes up a certificate. Destroy the identity even if this fails. */
bool rtk_dtls_create_identity(dtls_identity *identity);
void rtk_dtls_destroy_identity(dtls_identity *identity);

/* The handshake starts once the path is connected. The `active` side speaks first. */
bool rtk_dtls_open(dtls_session *session, const dtls_identity *identity, ice_path *path,
                   const digest *expected, bool active);

/* Tells the peer that the session is over. */
void rtk_dtls_shut_down(dtls_session *session);
void rtk_dtls_close(dtls_session *session);

/* Moves the handshake on, and repeats what seems lost. */
void rtk_dtls_update(dtls_session *session);

/* Takes a datagram, and gives each packet in it to the handler. */
void rtk_dtls_receive(dtls_session *session, const uint8_t *datagram, size_t size,
                      datagram_handler *on_packet, void *self);

void rtk_dtls_send(dtls_session *session, const uint8_t *packet, size_t size);

#endif
