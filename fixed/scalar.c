#include <retick/scalar.h>

#include "fixed/arith.h"
#include "fixed/length.h"

enum {
    EXTRA_BITS = RTK_FINE_BITS - RTK_FIX16_BITS
};

rtk_wide rtk_wide_mul(rtk_wide a, rtk_wide b) {
    return rtk_mul_shift(a, b, RTK_FIX16_BITS);
}

rtk_wide rtk_wide_div(rtk_wide a, rtk_wide b) {
    return a == 0 ? 0 : rtk_mul_div(a, RTK_ONE, b);
}

rtk_wide rtk_wide_sqrt(rtk_wide value) {
    return value < 0 ? 0 : rtk_split_sqrt((uint64_t)value, 0);
}

fix16_t rtk_lerp(fix16_t from, fix16_t to, fix16_t t) {
    return saturate32(from + shift_down(((int64_t)to - from) * t, RTK_FIX16_BITS));
}

fix16_t rtk_fix16_from_wide(rtk_wide value) {
    return saturate32(value);
}

fix16_t rtk_fix16_from_fine(rtk_fine value) {
    return saturate32(rtk_wide_from_fine(value));
}

/* In two steps, so that adding the half cannot overflow. */
rtk_wide rtk_wide_from_fine(rtk_fine value) {
    return shift_down(value >> (EXTRA_BITS - 1), 1);
}

rtk_fine rtk_fine_from_wide(rtk_wide value) {
    return rtk_mul_shift(value, 1 << EXTRA_BITS, 0);
}

rtk_fine rtk_fine_from_fix16(fix16_t value) {
    return shift_up(value, EXTRA_BITS);
}
