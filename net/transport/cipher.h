/* The cryptography of the secure transport, all from libsodium's constructions.
 *
 *   join key  host's static public key S (32), admission secret (16)
 *   greeting  client to host: ephemeral key C (32), BLAKE2b(secret; C) (32)
 *   answer    host to client: ephemeral key H (32), proof (32)
 *   sealed    counter (low 16 bits), ChaCha20-Poly1305 text and tag (16)
 *
 * The master key is BLAKE2b(secret; kx(C, S), kx(C, H)), in the pattern of Noise NKpsk. Only the
 * owner of S can derive the proof from it, and H keeps old traffic secret if S leaks. */
#ifndef RETICK_NET_CIPHER_H
#define RETICK_NET_CIPHER_H

#include <retick/secure.h>

enum {
    CIPHER_KEY_SIZE = 32,
    CIPHER_SECRET_SIZE = 16,
    CIPHER_CHANNELS = 2,
};

typedef struct key_pair {
    uint8_t public_key[CIPHER_KEY_SIZE];
    uint8_t secret_key[CIPHER_KEY_SIZE];
} key_pair;

typedef struct invitation {
    uint8_t host_key[CIPHER_KEY_SIZE];
    uint8_t secret[CIPHER_SECRET_SIZE];
} invitation;

/* A greeting or an answer. */
typedef struct handshake {
    uint8_t public_key[CIPHER_KEY_SIZE];
    uint8_t proof[CIPHER_KEY_SIZE];
} handshake;

/* One direction of one channel. */
typedef struct cipher_stream {
    uint8_t key[CIPHER_KEY_SIZE];
    uint64_t next;   /* one past the highest counter so far */
    uint64_t window; /* on receiving, bit n is set once counter `next - 1 - n` has been seen */
} cipher_stream;

typedef struct cipher {
    cipher_stream sending[CIPHER_CHANNELS];
    cipher_stream receiving[CIPHER_CHANNELS];
} cipher;

/* `identity` may be null. */
void rtk_cipher_make_host(const uint8_t *identity, key_pair *host, invitation *invite);

void rtk_cipher_write_key(const invitation *invite, rtk_join_key *key);
bool rtk_cipher_read_key(const char *text, invitation *invite);

void rtk_cipher_greet(const invitation *invite, key_pair *client, handshake *greeting);

/* False if the client lacks the secret. */
bool rtk_cipher_answer(cipher *keys, const invitation *invite, const key_pair *host,
                       const handshake *greeting, handshake *answer);

/* False if the answer is not from the host. */
bool rtk_cipher_accept(cipher *keys, const invitation *invite, const key_pair *client,
                       const handshake *answer);

/* Writes `size` + RTK_SECURE_OVERHEAD bytes. */
void rtk_cipher_seal(cipher_stream *stream, const uint8_t *plain, size_t size, uint8_t *sealed);

/* Writes `size` - RTK_SECURE_OVERHEAD bytes. False if forged, replayed or too old. */
bool rtk_cipher_open(cipher_stream *stream, const uint8_t *sealed, size_t size, uint8_t *plain);

#endif
