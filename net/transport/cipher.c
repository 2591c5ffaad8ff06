#include "net/transport/cipher.h"

#include "engine/base/bytes.h"
#include "net/wire/serial.h"

enum {
    COUNTER_SIZE = 2,
    COUNTER_BITS = 8 * COUNTER_SIZE,
    WINDOW_SIZE = 64,
};

#define FIRST_UNRELIABLE_NONCE (UINT64_C(1) << 63)

_Static_assert(COUNTER_SIZE + NOISE_TAG_SIZE == RTK_SECURE_OVERHEAD,
               "the overhead is a counter and a tag");

static uint64_t nonce_of(rtk_channel channel, uint64_t counter) {
    return channel == RTK_CHANNEL_RELIABLE ? counter : FIRST_UNRELIABLE_NONCE + counter;
}

void rtk_cipher_seal(cipher *keys, rtk_channel channel, const uint8_t *plain, size_t size,
                     uint8_t *sealed) {
    uint64_t counter = keys->sent[channel]++;
    store_little(sealed, counter, COUNTER_SIZE);
    rtk_noise_encrypt(&keys->sending_key, nonce_of(channel, counter), plain, size,
                      sealed + COUNTER_SIZE);
}

static cipher_verdict admit_reliable(cipher *keys, uint64_t counter) {
    uint64_t *expected = &keys->expected[RTK_CHANNEL_RELIABLE];
    if (counter != *expected) {
        return counter > *expected ? CIPHER_GAP : CIPHER_REJECTED;
    }
    ++*expected;
    return CIPHER_ACCEPTED;
}

static cipher_verdict admit_unreliable(cipher *keys, uint64_t counter) {
    uint64_t *expected = &keys->expected[RTK_CHANNEL_UNRELIABLE];
    if (counter >= *expected) {
        uint64_t advance = counter + 1 - *expected;
        keys->window = advance < WINDOW_SIZE ? keys->window << advance : 0;
        *expected = counter + 1;
    }
    uint64_t age = *expected - 1 - counter;
    if (age >= WINDOW_SIZE || (keys->window >> age & 1) != 0) {
        return CIPHER_REJECTED;
    }
    keys->window |= UINT64_C(1) << age;
    return CIPHER_ACCEPTED;
}

cipher_verdict rtk_cipher_open(cipher *keys, rtk_channel channel, const uint8_t *sealed,
                               size_t size, uint8_t *plain) {
    if (size < RTK_SECURE_OVERHEAD) {
        return CIPHER_REJECTED;
    }
    int64_t counter = nearest_serial((int64_t)keys->expected[channel],
                                     load_little(sealed, COUNTER_SIZE), COUNTER_BITS);
    if (counter < 0 ||
        !rtk_noise_decrypt(&keys->receiving_key, nonce_of(channel, (uint64_t)counter),
                           sealed + COUNTER_SIZE, size - COUNTER_SIZE, plain)) {
        return CIPHER_REJECTED;
    }
    return channel == RTK_CHANNEL_RELIABLE ? admit_reliable(keys, (uint64_t)counter)
                                           : admit_unreliable(keys, (uint64_t)counter);
}
