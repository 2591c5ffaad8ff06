/* Counters travel as their low bits, and the receiver restores the rest. */
#ifndef RETICK_NET_SERIAL_H
#define RETICK_NET_SERIAL_H

#include <stdint.h>

/* The number closest to `expected` that ends in these low bits. */
static inline int64_t nearest_serial(int64_t expected, uint64_t low, uint32_t bits) {
    uint64_t span = UINT64_C(1) << bits;
    uint64_t ahead = (low - (uint64_t)expected) & (span - 1);
    return expected + (int64_t)ahead - (ahead < span / 2 ? 0 : (int64_t)span);
}

#endif
