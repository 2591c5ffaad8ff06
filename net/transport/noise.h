/* The handshake Noise_NKpsk0_25519_ChaChaPoly_SHA256, from the Noise Protocol Framework
 * (noiseprotocol.org), on libsodium's primitives. The names are those of the specification.
 *
 *     <- s             the initiator knows the responder's static key beforehand
 *     ...
 *     -> psk, e, es    both mix in a pre-shared key
 *     <- e, ee
 *
 * Each message is a new ephemeral key, then one exchange between that and the other side's latest
 * key. So one function writes both messages, and one reads both. */
#ifndef RETICK_NET_NOISE_H
#define RETICK_NET_NOISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NOISE_KEY_SIZE = 32,
    NOISE_TAG_SIZE = 16,
    NOISE_HANDSHAKE_OVERHEAD = NOISE_KEY_SIZE + NOISE_TAG_SIZE,
};

/* A key of any kind, or a hash. */
typedef struct noise_key {
    uint8_t bytes[NOISE_KEY_SIZE];
} noise_key;

/* It holds secrets: wipe it afterwards. After a failure it is of no further use. */
typedef struct noise_handshake {
    noise_key chaining_key;
    noise_key hash; /* of the whole transcript so far */
    noise_key own_secret;
    noise_key remote_public;
} noise_handshake;

void rtk_noise_public_key(const noise_key *secret, noise_key *public_key);

/* Starts either side. `static_secret` is null for the initiator. */
void rtk_noise_start(noise_handshake *state, const char *prologue, const noise_key *psk,
                     const noise_key *static_public, const noise_key *static_secret);

/* Writes `size` + NOISE_HANDSHAKE_OVERHEAD bytes. False if the other side's key is degenerate. */
bool rtk_noise_write(noise_handshake *state, const noise_key *ephemeral_secret,
                     const uint8_t *payload, size_t size, uint8_t *message);

/* Gives `size` - NOISE_HANDSHAKE_OVERHEAD bytes of payload. False unless the sender had the same
 * keys and the same transcript. */
bool rtk_noise_read(noise_handshake *state, const uint8_t *message, size_t size, uint8_t *payload);

/* After both messages: the keys with which each side sends. */
void rtk_noise_split(const noise_handshake *state, noise_key *initiator, noise_key *responder);

/* A message after the handshake gains a tag of NOISE_TAG_SIZE bytes. A key must never encrypt twice
 * with one nonce. */
void rtk_noise_encrypt(const noise_key *key, uint64_t nonce, const uint8_t *plain, size_t size,
                       uint8_t *encrypted);
bool rtk_noise_decrypt(const noise_key *key, uint64_t nonce, const uint8_t *encrypted, size_t size,
                       uint8_t *plain);

#endif
