/* SipHash-2-4 with 128 bits of output (Aumasson and Bernstein, 2012), of the empty message. That is
 * a one-way function of its key, which XXH3 is not. */
#ifndef RETICK_NET_SESSION_SIPHASH_H
#define RETICK_NET_SESSION_SIPHASH_H

#include <stdint.h>

enum {
    SIPHASH_SIZE = 16
};

void rtk_siphash_of_key(const uint8_t key[SIPHASH_SIZE], uint8_t hash[SIPHASH_SIZE]);

#endif
