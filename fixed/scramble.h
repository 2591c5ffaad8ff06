/* A one-to-one mix of 64 bits in which each input bit reaches every output bit. */
#ifndef RETICK_FIXED_SCRAMBLE_H
#define RETICK_FIXED_SCRAMBLE_H

#include <stdint.h>

/* 2^64 divided by the golden ratio: an odd step that visits every value. */
#define GOLDEN_GAMMA UINT64_C(0x9E3779B97F4A7C15)

/* The multipliers are David Stafford's "Mix13". */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

#endif
