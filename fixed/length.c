#include "fixed/length.h"

int64_t rtk_split_sqrt(uint64_t high, uint16_t low) {
    uint64_t root = rtk_sqrt64(high);
    uint64_t remainder = high - root * root;

    /* Long hand: each further pair of bits gives one more bit of the root. */
    for (int shift = 14; shift >= 0; shift -= 2) {
        remainder = remainder << 2 | ((uint64_t)low >> shift & 3);
        root <<= 1;
        if (remainder > 2 * root) {
            remainder -= 2 * root + 1;
            root++;
        }
    }
    return (int64_t)(remainder > root ? root + 1 : root);
}

rtk_fine_quat rtk_unit_length(int64_t x, int64_t y, int64_t z, int64_t w) {
    enum {
        WORKING_BITS = 31
    }; /* the most that lets four squares add up in 64 bits */
    int bits = bit_length(magnitude64(x) | magnitude64(y) | magnitude64(z) | magnitude64(w));
    if (bits == 0) {
        return (rtk_fine_quat){0, 0, 0, 0};
    }
    int64_t parts[4] = {x, y, z, w};
    uint64_t square = 0;
    for (int i = 0; i < 4; i++) {
        parts[i] = bits > WORKING_BITS ? parts[i] / (INT64_C(1) << (bits - WORKING_BITS))
                                       : shift_up(parts[i], WORKING_BITS - bits);
        square += (uint64_t)(parts[i] * parts[i]);
    }
    int64_t length = rtk_sqrt64(square);
    int32_t unit[4];
    for (int i = 0; i < 4; i++) {
        unit[i] = (int32_t)divide_rounded(shift_up(parts[i], RTK_FINE_QUAT_BITS), length);
    }
    return (rtk_fine_quat){unit[0], unit[1], unit[2], unit[3]};
}
