/* Join keys, and the Noise handshake (noise.h) by which their holders get in.
 *
 *     join key    the host's static public key (32 bytes), and the admission secret (16)
 *     greeting    client to host: Noise's first message, with no payload
 *     answer      host to client: the second
 *
 * Noise wants a pre-shared key of 256 bits, which is the SHA-256 of the whole join key. The host's
 * public key never travels, so to a stranger both parts are secret. */
#ifndef RETICK_NET_HANDSHAKE_H
#define RETICK_NET_HANDSHAKE_H

#include <retick/secure.h>

#include "net/transport/cipher.h"

enum {
    ADMISSION_SECRET_SIZE = 16,
    HANDSHAKE_SIZE = NOISE_HANDSHAKE_OVERHEAD, /* of a greeting or an answer */
};

/* What one side knows beforehand. Wipe it afterwards. */
typedef struct credentials {
    noise_key host_public;
    noise_key host_secret; /* zero on a client */
    noise_key psk;
    uint8_t admission[ADMISSION_SECRET_SIZE];
} credentials;

/* A host's, from `identity`, or at random if that is null. */
void rtk_credentials_make(const uint8_t *identity, credentials *own, rtk_join_key *key);

/* A client's. False if the text is no join key. */
bool rtk_credentials_read(const char *text, credentials *own);

/* Those of a successor, which has a key pair of its own and the match's admission secret. The first
 * is for the successor itself, and the second for whoever calls it. */
void rtk_credentials_succeed(const credentials *match, credentials *own);
void rtk_credentials_follow(const credentials *match, const noise_key *successor, credentials *own);

void rtk_credentials_write(const credentials *own, rtk_join_key *key);

/* The client's first step. It keeps `pending` for the answer. */
void rtk_handshake_greet(const credentials *own, noise_handshake *pending,
                         uint8_t greeting[HANDSHAKE_SIZE]);

/* The host's step. False, with `answer` untouched, if the client lacks the join key. */
bool rtk_handshake_answer(const credentials *own, const uint8_t greeting[HANDSHAKE_SIZE],
                          uint8_t answer[HANDSHAKE_SIZE], cipher *keys);

/* The client's last step, which wipes `pending`. False if the answer is not from the host. */
bool rtk_handshake_accept(noise_handshake *pending, const uint8_t answer[HANDSHAKE_SIZE],
                          cipher *keys);

#endif
