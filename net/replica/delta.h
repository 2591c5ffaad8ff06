/* Delta coding: a string of bytes as the runs in which it differs from an earlier one. Each run is
 * its length, the gap before it, and its bytes. A length of 0 ends them. */
#ifndef RETICK_NET_REPLICA_DELTA_H
#define RETICK_NET_REPLICA_DELTA_H

#include "net/wire/bits.h"

void rtk_put_delta(bit_writer *writer, const uint8_t *before, const uint8_t *bytes, size_t size);

/* Changes `bytes` from the earlier string to the new one. */
void rtk_get_delta(bit_reader *reader, uint8_t *bytes, uint32_t size);

/* The most bytes that the delta of `size` bytes can take. */
static inline size_t max_delta_size(size_t size) {
    return 2 * size + 1;
}

#endif
