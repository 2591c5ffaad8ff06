#include "net/transport/cipher.h"

#include <string.h>

#include <sodium.h>

#include "net/wire/serial.h"

enum {
    COUNTER_SIZE = 2,
    COUNTER_BITS = 8 * COUNTER_SIZE,
    WINDOW_SIZE = 64,
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
};

/* What is derived from an identity, and from a master key. */
enum {
    SUBKEY_SEED,
    SUBKEY_SECRET
};
enum {
    SUBKEY_PROOF,
    SUBKEY_UP,
    SUBKEY_DOWN = SUBKEY_UP + CIPHER_CHANNELS
};
static const char subkey_context[crypto_kdf_CONTEXTBYTES + 1] = "retick.1";

_Static_assert(COUNTER_SIZE + crypto_aead_chacha20poly1305_ietf_ABYTES == RTK_SECURE_OVERHEAD,
               "the overhead is a counter and a tag");

/* The results of the two key exchanges, each for both directions. */
typedef struct exchanges {
    uint8_t static_up[CIPHER_KEY_SIZE], static_down[CIPHER_KEY_SIZE];
    uint8_t fresh_up[CIPHER_KEY_SIZE], fresh_down[CIPHER_KEY_SIZE];
} exchanges;

static void derive(uint8_t *out, size_t size, uint64_t subkey, const uint8_t *master) {
    (void)crypto_kdf_derive_from_key(out, size, subkey, subkey_context, master);
}

static void keyed_hash(uint8_t *out, const invitation *invite, const void *data, size_t size) {
    (void)crypto_generichash(out, CIPHER_KEY_SIZE, data, size, invite->secret,
                             sizeof invite->secret);
}

static void derive_streams(exchanges *shared, const invitation *invite, cipher_stream *up,
                           cipher_stream *down, uint8_t *proof) {
    uint8_t master[CIPHER_KEY_SIZE];
    keyed_hash(master, invite, shared, sizeof *shared);
    derive(proof, CIPHER_KEY_SIZE, SUBKEY_PROOF, master);
    for (uint32_t channel = 0; channel < CIPHER_CHANNELS; channel++) {
        derive(up[channel].key, CIPHER_KEY_SIZE, SUBKEY_UP + channel, master);
        derive(down[channel].key, CIPHER_KEY_SIZE, SUBKEY_DOWN + channel, master);
    }
    sodium_memzero(master, sizeof master);
}

void rtk_cipher_make_host(const uint8_t *identity, key_pair *host, invitation *invite) {
    uint8_t fresh[RTK_SECURE_IDENTITY_SIZE];
    uint8_t seed[crypto_kx_SEEDBYTES];
    randombytes_buf(fresh, sizeof fresh);
    const uint8_t *master = identity != NULL ? identity : fresh;
    derive(seed, sizeof seed, SUBKEY_SEED, master);
    derive(invite->secret, sizeof invite->secret, SUBKEY_SECRET, master);
    (void)crypto_kx_seed_keypair(host->public_key, host->secret_key, seed);
    memcpy(invite->host_key, host->public_key, sizeof invite->host_key);
    sodium_memzero(fresh, sizeof fresh);
    sodium_memzero(seed, sizeof seed);
}

void rtk_cipher_write_key(const invitation *invite, rtk_join_key *key) {
    sodium_bin2base64(key->text, sizeof key->text, (const uint8_t *)invite, sizeof *invite, BASE64);
}

bool rtk_cipher_read_key(const char *text, invitation *invite) {
    size_t size = 0;
    return sodium_base642bin((uint8_t *)invite, sizeof *invite, text, strlen(text), " \t\r\n",
                             &size, NULL, BASE64) == 0 &&
           size == sizeof *invite;
}

void rtk_cipher_greet(const invitation *invite, key_pair *client, handshake *greeting) {
    (void)crypto_kx_keypair(client->public_key, client->secret_key);
    memcpy(greeting->public_key, client->public_key, CIPHER_KEY_SIZE);
    keyed_hash(greeting->proof, invite, client->public_key, CIPHER_KEY_SIZE);
}

static bool host_exchange(uint8_t *up, uint8_t *down, const key_pair *own, const uint8_t *other) {
    return crypto_kx_server_session_keys(up, down, own->public_key, own->secret_key, other) == 0;
}

static bool client_exchange(uint8_t *up, uint8_t *down, const key_pair *own, const uint8_t *other) {
    return crypto_kx_client_session_keys(down, up, own->public_key, own->secret_key, other) == 0;
}

bool rtk_cipher_answer(cipher *keys, const invitation *invite, const key_pair *host,
                       const handshake *greeting, handshake *answer) {
    uint8_t expected[CIPHER_KEY_SIZE];
    keyed_hash(expected, invite, greeting->public_key, CIPHER_KEY_SIZE);
    if (crypto_verify_32(expected, greeting->proof) != 0) {
        return false;
    }
    key_pair fresh;
    exchanges shared;
    (void)crypto_kx_keypair(fresh.public_key, fresh.secret_key);
    bool agreed = host_exchange(shared.static_up, shared.static_down, host, greeting->public_key) &&
                  host_exchange(shared.fresh_up, shared.fresh_down, &fresh, greeting->public_key);
    if (agreed) {
        memcpy(answer->public_key, fresh.public_key, CIPHER_KEY_SIZE);
        derive_streams(&shared, invite, keys->receiving, keys->sending, answer->proof);
    }
    sodium_memzero(&fresh, sizeof fresh);
    sodium_memzero(&shared, sizeof shared);
    return agreed;
}

bool rtk_cipher_accept(cipher *keys, const invitation *invite, const key_pair *client,
                       const handshake *answer) {
    exchanges shared;
    bool agreed = client_exchange(shared.static_up, shared.static_down, client, invite->host_key) &&
                  client_exchange(shared.fresh_up, shared.fresh_down, client, answer->public_key);
    if (agreed) {
        uint8_t expected[CIPHER_KEY_SIZE];
        derive_streams(&shared, invite, keys->sending, keys->receiving, expected);
        agreed = crypto_verify_32(expected, answer->proof) == 0;
    }
    sodium_memzero(&shared, sizeof shared);
    return agreed;
}

typedef struct nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

static nonce nonce_of(uint64_t counter) {
    nonce result = {{0}};
    for (size_t i = 0; i < sizeof counter; i++) {
        result.bytes[i] = (uint8_t)(counter >> 8 * i);
    }
    return result;
}

void rtk_cipher_seal(cipher_stream *stream, const uint8_t *plain, size_t size, uint8_t *sealed) {
    nonce once = nonce_of(stream->next++);
    memcpy(sealed, once.bytes, COUNTER_SIZE);
    (void)crypto_aead_chacha20poly1305_ietf_encrypt(sealed + COUNTER_SIZE, NULL, plain, size, NULL,
                                                    0, NULL, once.bytes, stream->key);
}

static bool is_fresh(const cipher_stream *stream, uint64_t counter) {
    if (counter >= stream->next) {
        return true;
    }
    uint64_t age = stream->next - 1 - counter;
    return age < WINDOW_SIZE && (stream->window >> age & 1) == 0;
}

static void mark_seen(cipher_stream *stream, uint64_t counter) {
    if (counter >= stream->next) {
        uint64_t advance = counter + 1 - stream->next;
        stream->window = advance < WINDOW_SIZE ? stream->window << advance : 0;
        stream->next = counter + 1;
    }
    stream->window |= UINT64_C(1) << (stream->next - 1 - counter);
}

bool rtk_cipher_open(cipher_stream *stream, const uint8_t *sealed, size_t size, uint8_t *plain) {
    if (size < RTK_SECURE_OVERHEAD) {
        return false;
    }
    int64_t counter =
        nearest_serial((int64_t)stream->next, sealed[0] | (uint32_t)sealed[1] << 8, COUNTER_BITS);
    if (counter < 0 || !is_fresh(stream, (uint64_t)counter)) {
        return false;
    }
    nonce once = nonce_of((uint64_t)counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed + COUNTER_SIZE,
                                                  size - COUNTER_SIZE, NULL, 0, once.bytes,
                                                  stream->key) != 0) {
        return false;
    }
    mark_seen(stream, (uint64_t)counter);
    return true;
}
