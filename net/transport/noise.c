#include "net/transport/noise.h"

#include <sodium.h>

#include "engine/base/bytes.h"

enum {
    NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    NONCE_COUNTER_AT = NONCE_SIZE - sizeof(uint64_t), /* after zeros */
};

static const char protocol_name[] = "Noise_NKpsk0_25519_ChaChaPoly_SHA256";

/* ChaCha20-Poly1305. The tag also covers `transcript`, unless that is null. */

static void aead_encrypt(const noise_key *key, uint64_t counter, const noise_key *transcript,
                         const uint8_t *plain, size_t size, uint8_t *encrypted) {
    uint8_t nonce[NONCE_SIZE] = {0};
    store_little(nonce + NONCE_COUNTER_AT, counter, sizeof counter);
    (void)crypto_aead_chacha20poly1305_ietf_encrypt(
        encrypted, NULL, plain, size, (const uint8_t *)transcript,
        transcript != NULL ? sizeof *transcript : 0, NULL, nonce, key->bytes);
}

static bool aead_decrypt(const noise_key *key, uint64_t counter, const noise_key *transcript,
                         const uint8_t *encrypted, size_t size, uint8_t *plain) {
    uint8_t nonce[NONCE_SIZE] = {0};
    store_little(nonce + NONCE_COUNTER_AT, counter, sizeof counter);
    return crypto_aead_chacha20poly1305_ietf_decrypt(
               plain, NULL, NULL, encrypted, size, (const uint8_t *)transcript,
               transcript != NULL ? sizeof *transcript : 0, nonce, key->bytes) == 0;
}

/* HKDF with HMAC-SHA256 (RFC 5869). An output may be the chaining key itself. */
static void hkdf(const noise_key *chaining_key, const uint8_t *input, size_t size,
                 noise_key *const outputs[], uint8_t count) {
    noise_key extracted;
    crypto_auth_hmacsha256_state hmac;
    (void)crypto_auth_hmacsha256(extracted.bytes, input, size, chaining_key->bytes);
    for (uint8_t number = 1; number <= count; number++) {
        (void)crypto_auth_hmacsha256_init(&hmac, extracted.bytes, NOISE_KEY_SIZE);
        if (number > 1) {
            (void)crypto_auth_hmacsha256_update(&hmac, outputs[number - 2]->bytes, NOISE_KEY_SIZE);
        }
        (void)crypto_auth_hmacsha256_update(&hmac, &number, 1);
        (void)crypto_auth_hmacsha256_final(&hmac, outputs[number - 1]->bytes);
    }
    sodium_memzero(&extracted, sizeof extracted);
    sodium_memzero(&hmac, sizeof hmac);
}

static void mix_hash(noise_handshake *state, const void *data, size_t size) {
    crypto_hash_sha256_state sha;
    (void)crypto_hash_sha256_init(&sha);
    (void)crypto_hash_sha256_update(&sha, state->hash.bytes, NOISE_KEY_SIZE);
    (void)crypto_hash_sha256_update(&sha, data, size);
    (void)crypto_hash_sha256_final(&sha, state->hash.bytes);
}

static void mix_key(noise_handshake *state, const uint8_t *input, noise_key *cipher_key) {
    noise_key *const outputs[] = {&state->chaining_key, cipher_key};
    hkdf(&state->chaining_key, input, NOISE_KEY_SIZE, outputs, 2);
}

/* The token "psk". The cipher key that it yields is replaced before any use, so it is not made. */
static void mix_key_and_hash(noise_handshake *state, const noise_key *psk) {
    noise_key for_hash;
    mix_key(state, psk->bytes, &for_hash);
    mix_hash(state, for_hash.bytes, NOISE_KEY_SIZE);
    sodium_memzero(&for_hash, sizeof for_hash);
}

/* The token "e", and then "es" or "ee". Gives the key for the message's payload. */
static bool mix_exchange(noise_handshake *state, const uint8_t *ephemeral_public,
                         noise_key *cipher_key) {
    noise_key shared = {{0}};
    mix_hash(state, ephemeral_public, NOISE_KEY_SIZE);
    mix_key(state, ephemeral_public, cipher_key);
    bool sound =
        crypto_scalarmult(shared.bytes, state->own_secret.bytes, state->remote_public.bytes) == 0;
    mix_key(state, shared.bytes, cipher_key);
    sodium_memzero(&shared, sizeof shared);
    return sound;
}

void rtk_noise_public_key(const noise_key *secret, noise_key *public_key) {
    (void)crypto_scalarmult_base(public_key->bytes, secret->bytes);
}

void rtk_noise_start(noise_handshake *state, const char *prologue, const noise_key *psk,
                     const noise_key *static_public, const noise_key *static_secret) {
    *state = (noise_handshake){.remote_public = *static_public};
    if (static_secret != NULL) {
        state->own_secret = *static_secret;
    }
    (void)crypto_hash_sha256(state->hash.bytes, (const uint8_t *)protocol_name,
                             strlen(protocol_name));
    state->chaining_key = state->hash;
    mix_hash(state, prologue, strlen(prologue));
    mix_hash(state, static_public->bytes, NOISE_KEY_SIZE);
    mix_key_and_hash(state, psk);
}

bool rtk_noise_write(noise_handshake *state, const noise_key *ephemeral_secret,
                     const uint8_t *payload, size_t size, uint8_t *message) {
    noise_key ephemeral_public;
    noise_key cipher_key;
    state->own_secret = *ephemeral_secret;
    rtk_noise_public_key(ephemeral_secret, &ephemeral_public);
    bool sound = mix_exchange(state, ephemeral_public.bytes, &cipher_key);
    if (sound) {
        memcpy(message, ephemeral_public.bytes, NOISE_KEY_SIZE);
        aead_encrypt(&cipher_key, 0, &state->hash, payload, size, message + NOISE_KEY_SIZE);
        mix_hash(state, message + NOISE_KEY_SIZE, size + NOISE_TAG_SIZE);
    }
    sodium_memzero(&cipher_key, sizeof cipher_key);
    return sound;
}

bool rtk_noise_read(noise_handshake *state, const uint8_t *message, size_t size, uint8_t *payload) {
    if (size < NOISE_HANDSHAKE_OVERHEAD) {
        return false;
    }
    const uint8_t *encrypted = message + NOISE_KEY_SIZE;
    size_t encrypted_size = size - NOISE_KEY_SIZE;
    noise_key cipher_key;
    memcpy(state->remote_public.bytes, message, NOISE_KEY_SIZE);
    bool authentic = mix_exchange(state, message, &cipher_key) &&
                     aead_decrypt(&cipher_key, 0, &state->hash, encrypted, encrypted_size, payload);
    mix_hash(state, encrypted, encrypted_size);
    sodium_memzero(&cipher_key, sizeof cipher_key);
    return authentic;
}

void rtk_noise_split(const noise_handshake *state, noise_key *initiator, noise_key *responder) {
    noise_key *const outputs[] = {initiator, responder};
    hkdf(&state->chaining_key, (const uint8_t *)"", 0, outputs, 2);
}

void rtk_noise_encrypt(const noise_key *key, uint64_t nonce, const uint8_t *plain, size_t size,
                       uint8_t *encrypted) {
    aead_encrypt(key, nonce, NULL, plain, size, encrypted);
}

bool rtk_noise_decrypt(const noise_key *key, uint64_t nonce, const uint8_t *encrypted, size_t size,
                       uint8_t *plain) {
    return aead_decrypt(key, nonce, NULL, encrypted, size, plain);
}
