/* Encrypts a connection's messages, once its handshake is done.
 *
 *     sealed message = the low 16 bits of its counter, then a Noise transport message
 *
 * Each channel counts its messages from 0. On the reliable channel the counter is Noise's nonce,
 * and messages must come strictly in turn. On the unreliable one the nonce is 2^63 more, and a
 * sliding window lets messages come in any order, but only once. */
#ifndef RETICK_NET_CIPHER_H
#define RETICK_NET_CIPHER_H

#include <retick/secure.h>

#include "net/transport/noise.h"

enum {
    CIPHER_CHANNELS = 2
};

/* Starts as zero but for the keys. */
typedef struct cipher {
    noise_key sending_key;
    noise_key receiving_key;
    uint64_t sent[CIPHER_CHANNELS];
    uint64_t expected[CIPHER_CHANNELS]; /* one past the highest counter received */
    uint64_t window; /* unreliable: bit n is set once counter `expected - 1 - n` has come */
} cipher;

typedef enum cipher_verdict {
    CIPHER_ACCEPTED,
    CIPHER_REJECTED, /* forged, repeated or too old */
    CIPHER_GAP       /* authentic, but a reliable message before it never came */
} cipher_verdict;

/* Writes `size` + RTK_SECURE_OVERHEAD bytes. */
void rtk_cipher_seal(cipher *keys, rtk_channel channel, const uint8_t *plain, size_t size,
                     uint8_t *sealed);

/* Writes `size` - RTK_SECURE_OVERHEAD bytes. */
cipher_verdict rtk_cipher_open(cipher *keys, rtk_channel channel, const uint8_t *sealed,
                               size_t size, uint8_t *plain);

#endif
