/* The cryptography of signalling, as docs/signalling.md specifies it: SHA-256, ECDSA on the curve
 * P-256, and AES-256-GCM. */
#ifndef RETICK_NET_WEBRTC_KEYS_H
#define RETICK_NET_WEBRTC_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    TAG_SIZE = 16,
    DIGEST_SIZE = 32,
    PRIVATE_KEY_SIZE = 32,
    PUBLIC_KEY_SIZE = 65,
    SIGNATURE_SIZE = 64,
    SEAL_NONCE_SIZE = 12,
    SEAL_MAC_SIZE = 16,
    SEAL_OVERHEAD = SEAL_NONCE_SIZE + SEAL_MAC_SIZE,
};

/* 128 bits that cannot be guessed: a name, a token or a secret. */
typedef struct tag {
    uint8_t bytes[TAG_SIZE];
} tag;

typedef struct digest {
    uint8_t bytes[DIGEST_SIZE];
} digest;

typedef struct key_pair {
    uint8_t private_key[PRIVATE_KEY_SIZE];
    uint8_t public_key[PUBLIC_KEY_SIZE];
} key_pair;

/* Where to call someone, and how to recognise them. */
typedef struct contact_card {
    tag room;
    tag key_name;
} contact_card;

static inline bool same_tag(const tag *a, const tag *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* Of the characters of `label`, followed by the bytes. */
digest rtk_digest_of(const char *label, const void *bytes, size_t size);

/* Takes a private key, or makes one up if that is null. False if it is out of range. */
bool rtk_keys_create(const uint8_t *private_key, key_pair *keys);

tag rtk_keys_token(const key_pair *keys);
tag rtk_keys_secret(const key_pair *keys);
tag rtk_keys_room(const tag *token);
tag rtk_keys_name(const uint8_t *public_key);
contact_card rtk_keys_contact(const key_pair *keys);

/* A signature binds an answer to its offer. Both are session descriptions. */
bool rtk_keys_sign(const key_pair *keys, const char *offer, const char *answer, uint8_t *signature);
bool rtk_keys_verify(const uint8_t *public_key, const char *offer, const char *answer,
                     const uint8_t *signature);

/* `sealed` has SEAL_OVERHEAD more bytes than the `size` of `plain`. */
bool rtk_keys_seal(const tag *secret, const void *plain, size_t size, uint8_t *sealed);
bool rtk_keys_unseal(const tag *secret, const uint8_t *sealed, size_t size, void *plain);

#endif
