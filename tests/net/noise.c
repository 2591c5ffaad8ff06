/* The handshake against Noise's published test vector for it. The vector is from Cacophony
 * (github.com/haskell-cryptography/cacophony, vectors/cacophony.txt), which is in the public
 * domain. */
#include <string.h>

#include <sodium.h>

#include "net/transport/cipher.h"
#include "tests/support/suite.h"

enum {
    MESSAGE_CAPACITY = 80,
    MESSAGE_COUNT = 6,
};

static const char prologue[] = "John Galt";
static const char psk[] = "54686973206973206d7920417573747269616e20706572737065637469766521";
static const char responder_static[] =
    "4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893";
static const char responder_public[] =
    "31e0303fd6418d2f8c0e78b91f22e8caed0fbe48656dcf4767e4834f701b8f62";
static const char handshake_hash[] =
    "1609ef057bdd62c752b5960546a255a78aebff08c5f07ef2adaa1db8350e7077";

/* The initiator comes first here, and in all the pairs below. */
static const char *const ephemerals[2] = {
    "893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a",
    "bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b",
};

/* The sides take turns. The first two are the handshake. */
static const struct {
    const char *payload;
    const char *encrypted;
} messages[MESSAGE_COUNT] = {
    {"4c756477696720766f6e204d69736573",
     "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c7944"
     "190fec41487219f2069c3ba7b7f9521437045935231f0ed399dfd4baf6bd825b"},
    {"4d757272617920526f746862617264",
     "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f144808843"
     "85010e0c56e886e6da0c69aee7388bcf4000cc357af5ebd11a46a169a3712c"},
    {"462e20412e20486179656b", "4beed26535f1a387c950fab9a162dc613cc5bf84e8a62653130b83"},
    {"4361726c204d656e676572", "ceaffe71ce7f1bf7b080736d62e0579ce5dc1530a36e7df795a4cc"},
    {"4a65616e2d426170746973746520536179",
     "da927a272831394122d0f2fef3e16ddf0814c4878401135b44b1e23873b45b2929"},
    {"457567656e2042f6686d20766f6e2042617765726b",
     "4fed2b394fb4dbdc9cf863bc99ebb3397651d27bdd32e40d8f7fed109e46445c0fd66fc3f3"},
};

typedef struct bytes {
    uint8_t data[MESSAGE_CAPACITY];
    size_t size;
} bytes;

static bytes from_hex(const char *text) {
    bytes out = {0};
    ck_assert_int_eq(
        sodium_hex2bin(out.data, sizeof out.data, text, strlen(text), NULL, &out.size, NULL), 0);
    return out;
}

static noise_key key_from_hex(const char *text) {
    noise_key key;
    bytes decoded = from_hex(text);
    memcpy(key.bytes, decoded.data, sizeof key.bytes);
    return key;
}

static void assert_hex(const uint8_t *data, const char *text) {
    bytes expected = from_hex(text);
    ck_assert_mem_eq(data, expected.data, expected.size);
}

static void start(noise_handshake sides[2]) {
    ck_assert_int_ge(sodium_init(), 0);
    noise_key shared = key_from_hex(psk);
    noise_key secret = key_from_hex(responder_static);
    noise_key public_key;
    rtk_noise_public_key(&secret, &public_key);
    assert_hex(public_key.bytes, responder_public);
    rtk_noise_start(&sides[0], prologue, &shared, &public_key, NULL);
    rtk_noise_start(&sides[1], prologue, &shared, &public_key, &secret);
}

static void pass_handshake_message(noise_handshake sides[2], int turn) {
    noise_key ephemeral = key_from_hex(ephemerals[turn]);
    bytes payload = from_hex(messages[turn].payload);
    uint8_t wire[MESSAGE_CAPACITY];
    uint8_t received[MESSAGE_CAPACITY];
    ck_assert(rtk_noise_write(&sides[turn], &ephemeral, payload.data, payload.size, wire));
    assert_hex(wire, messages[turn].encrypted);
    ck_assert(
        rtk_noise_read(&sides[1 - turn], wire, payload.size + NOISE_HANDSHAKE_OVERHEAD, received));
    assert_hex(received, messages[turn].payload);
}

START_TEST(the_handshake_and_the_reliable_channel_give_the_published_bytes) {
    noise_handshake sides[2];
    start(sides);
    pass_handshake_message(sides, 0);
    pass_handshake_message(sides, 1);
    assert_hex(sides[0].hash.bytes, handshake_hash);
    assert_hex(sides[1].hash.bytes, handshake_hash);

    cipher ciphers[2] = {0};
    rtk_noise_split(&sides[0], &ciphers[0].sending_key, &ciphers[0].receiving_key);
    rtk_noise_split(&sides[1], &ciphers[1].receiving_key, &ciphers[1].sending_key);
    for (int i = 2; i < MESSAGE_COUNT; i++) {
        bytes payload = from_hex(messages[i].payload);
        uint8_t wire[MESSAGE_CAPACITY];
        uint8_t received[MESSAGE_CAPACITY];
        rtk_cipher_seal(&ciphers[i % 2], RTK_CHANNEL_RELIABLE, payload.data, payload.size, wire);
        assert_hex(wire + RTK_SECURE_OVERHEAD - NOISE_TAG_SIZE, messages[i].encrypted);
        ck_assert_int_eq(rtk_cipher_open(&ciphers[1 - i % 2], RTK_CHANNEL_RELIABLE, wire,
                                         payload.size + RTK_SECURE_OVERHEAD, received),
                         CIPHER_ACCEPTED);
        assert_hex(received, messages[i].payload);
    }
}
END_TEST

/* X25519 ignores a key's top bit, so only the transcript's hash can notice that one. */
START_TEST(a_handshake_message_with_any_bit_changed_is_refused) {
    noise_handshake sides[2];
    start(sides);
    if (_i == 1) {
        pass_handshake_message(sides, 0);
    }
    bytes wire = from_hex(messages[_i].encrypted);
    uint8_t received[MESSAGE_CAPACITY];
    for (size_t bit = 0; bit < 8 * wire.size; bit++) {
        noise_handshake reader = sides[1 - _i];
        bytes changed = wire;
        changed.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        ck_assert(!rtk_noise_read(&reader, changed.data, changed.size, received));
    }
    ck_assert(rtk_noise_read(&sides[1 - _i], wire.data, wire.size, received));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_handshake_and_the_reliable_channel_give_the_published_bytes);
    tcase_add_loop_test(tests, a_handshake_message_with_any_bit_changed_is_refused, 0, 2);
}
