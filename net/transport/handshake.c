#include "net/transport/handshake.h"

#include <string.h>

#include <sodium.h>

enum {
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
    WIPED_STACK_SIZE = 8192,
};

/* What is derived from an identity. Games store identities and hand out their join keys, so these
 * must never change. */
enum {
    SUBKEY_SEED,
    SUBKEY_ADMISSION
};
static const char subkey_context[crypto_kdf_CONTEXTBYTES + 1] = "retick.1";

static const char prologue[] = "Retick";

/* The bytes that an rtk_join_key spells. */
typedef struct join_key {
    noise_key host_public;
    uint8_t admission[ADMISSION_SECRET_SIZE];
} join_key;

/* Clears the copies of secrets that libsodium and the compiler leave below the caller's frame. */
static void wipe_stack(void) {
    sodium_stackzero(WIPED_STACK_SIZE);
}

static void take_join_key(join_key *key, credentials *own) {
    own->host_public = key->host_public;
    memcpy(own->admission, key->admission, sizeof own->admission);
    (void)crypto_hash_sha256(own->psk.bytes, (const uint8_t *)key, sizeof *key);
    sodium_memzero(key, sizeof *key);
}

static join_key key_of(const credentials *match, const noise_key *host_public) {
    join_key key = {.host_public = *host_public};
    memcpy(key.admission, match->admission, sizeof key.admission);
    return key;
}

void rtk_credentials_write(const credentials *own, rtk_join_key *key) {
    join_key made = key_of(own, &own->host_public);
    sodium_bin2base64(key->text, sizeof key->text, (const uint8_t *)&made, sizeof made, BASE64);
    sodium_memzero(&made, sizeof made);
    wipe_stack();
}

void rtk_credentials_follow(const credentials *match, const noise_key *successor,
                            credentials *own) {
    join_key made = key_of(match, successor);
    take_join_key(&made, own);
    wipe_stack();
}

void rtk_credentials_succeed(const credentials *match, credentials *own) {
    noise_key own_public;
    (void)crypto_kx_keypair(own_public.bytes, own->host_secret.bytes);
    rtk_credentials_follow(match, &own_public, own);
}

void rtk_credentials_make(const uint8_t *identity, credentials *own, rtk_join_key *key) {
    uint8_t fresh[RTK_SECURE_IDENTITY_SIZE];
    uint8_t seed[crypto_kx_SEEDBYTES];
    join_key made;
    randombytes_buf(fresh, sizeof fresh);
    const uint8_t *master = identity != NULL ? identity : fresh;
    (void)crypto_kdf_derive_from_key(seed, sizeof seed, SUBKEY_SEED, subkey_context, master);
    (void)crypto_kdf_derive_from_key(made.admission, sizeof made.admission, SUBKEY_ADMISSION,
                                     subkey_context, master);
    (void)crypto_kx_seed_keypair(made.host_public.bytes, own->host_secret.bytes, seed);
    take_join_key(&made, own);
    rtk_credentials_write(own, key);
    sodium_memzero(fresh, sizeof fresh);
    sodium_memzero(seed, sizeof seed);
    wipe_stack();
}

bool rtk_credentials_read(const char *text, credentials *own) {
    join_key given = {0};
    size_t size = 0;
    bool sound = sodium_base642bin((uint8_t *)&given, sizeof given, text, strlen(text), " \t\r\n",
                                   &size, NULL, BASE64) == 0;
    *own = (credentials){0};
    take_join_key(&given, own);
    wipe_stack();
    return sound && size == sizeof given;
}

static bool write_message(noise_handshake *state, uint8_t message[HANDSHAKE_SIZE]) {
    noise_key ephemeral;
    randombytes_buf(ephemeral.bytes, sizeof ephemeral.bytes);
    bool written = rtk_noise_write(state, &ephemeral, (const uint8_t *)"", 0, message);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    return written;
}

static bool read_message(noise_handshake *state, const uint8_t message[HANDSHAKE_SIZE]) {
    uint8_t no_payload[1];
    return rtk_noise_read(state, message, HANDSHAKE_SIZE, no_payload);
}

void rtk_handshake_greet(const credentials *own, noise_handshake *pending,
                         uint8_t greeting[HANDSHAKE_SIZE]) {
    rtk_noise_start(pending, prologue, &own->psk, &own->host_public, NULL);
    if (!write_message(pending, greeting)) {
        memset(greeting, 0, HANDSHAKE_SIZE); /* no host has that key, and each refuses this */
    }
    wipe_stack();
}

bool rtk_handshake_answer(const credentials *own, const uint8_t greeting[HANDSHAKE_SIZE],
                          uint8_t answer[HANDSHAKE_SIZE], cipher *keys) {
    noise_handshake state;
    rtk_noise_start(&state, prologue, &own->psk, &own->host_public, &own->host_secret);
    bool admitted = read_message(&state, greeting) && write_message(&state, answer);
    if (admitted) {
        rtk_noise_split(&state, &keys->receiving_key, &keys->sending_key);
    }
    sodium_memzero(&state, sizeof state);
    wipe_stack();
    return admitted;
}

bool rtk_handshake_accept(noise_handshake *pending, const uint8_t answer[HANDSHAKE_SIZE],
                          cipher *keys) {
    bool authentic = read_message(pending, answer);
    if (authentic) {
        rtk_noise_split(pending, &keys->sending_key, &keys->receiving_key);
    }
    sodium_memzero(pending, sizeof *pending);
    wipe_stack();
    return authentic;
}
