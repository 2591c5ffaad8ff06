#include "net/session/siphash.h"

#include "net/wire/bits.h"

enum {
    COMPRESSION_ROUNDS = 2,
    FINAL_ROUNDS = 4,
    WIDE_MARK = 0xee, /* these two set the 128-bit form apart */
    SECOND_HALF_MARK = 0xdd,
};

static uint64_t rotate(uint64_t word, uint32_t bits) {
    return word << bits | word >> (64 - bits);
}

static void mix(uint64_t v[4], uint32_t rounds) {
    for (uint32_t i = 0; i < rounds; i++) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate(v[1], 13) ^ v[0];
        v[3] = rotate(v[3], 16) ^ v[2];
        v[0] = rotate(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate(v[1], 17) ^ v[2];
        v[3] = rotate(v[3], 21) ^ v[0];
        v[2] = rotate(v[2], 32);
    }
}

static uint64_t squeeze(uint64_t v[4]) {
    mix(v, FINAL_ROUNDS);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the bit writer. */
void rtk_siphash_of_key(const uint8_t key[SIPHASH_SIZE], uint8_t hash[SIPHASH_SIZE]) {
    bit_reader reader = {.data = key, .size = SIPHASH_SIZE};
    uint64_t low = rtk_get_bits(&reader, 64);
    uint64_t high = rtk_get_bits(&reader, 64);
    uint64_t v[4] = {low ^ UINT64_C(0x736f6d6570736575),
                     high ^ UINT64_C(0x646f72616e646f6d) ^ WIDE_MARK,
                     low ^ UINT64_C(0x6c7967656e657261), high ^ UINT64_C(0x7465646279746573)};
    mix(v, COMPRESSION_ROUNDS); /* the only block is zero: no bytes, and a length of none */

    bit_writer writer = {.data = hash, .capacity = SIPHASH_SIZE};
    v[2] ^= WIDE_MARK;
    rtk_put_bits(&writer, squeeze(v), 64);
    v[1] ^= SECOND_HALF_MARK;
    rtk_put_bits(&writer, squeeze(v), 64);
}
