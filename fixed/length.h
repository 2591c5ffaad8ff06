/* Lengths and directions whose squares do not fit 64 bits. */
#ifndef RETICK_FIXED_LENGTH_H
#define RETICK_FIXED_LENGTH_H

#include <retick/scalar.h>

#include "fixed/arith.h"

/* The nearest integer to the square root of high * 2^16 + low. */
int64_t rtk_split_sqrt(uint64_t high, uint16_t low);

/* (x, y, z, w), in any one format, scaled to unit length in Q1.30. Zero stays zero. */
rtk_fine_quat rtk_unit_length(int64_t x, int64_t y, int64_t z, int64_t w);

/* Rounds a Q1.30 value, such as a part of a unit vector. */
static inline fix16_t fix16_from_unit(int32_t value) {
    return (fix16_t)shift_down(value, RTK_FINE_QUAT_BITS - RTK_FIX16_BITS);
}

#endif
