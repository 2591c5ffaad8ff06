/* rtk_rotation_from_turn() for hot loops, where passing the turn to a call would stall. */
#ifndef RETICK_FIXED_TURN_H
#define RETICK_FIXED_TURN_H

#include "fixed/arith_vector.h"

/* Up to a quarter radian on each axis. */
static inline bool is_small_turn(rtk_fine3 turn) {
    return fine3_within(turn, FINE_ONE / 4);
}

/* Taylor series in the squared half angle. */
static ALWAYS_INLINE rtk_fine_quat rotation_from_small_turn(rtk_fine3 turn) {
    const int32_t to_half_angle = 1 << (QUAT_BITS - FINE_BITS - 1);
    vec3 half = vec3_scale(fine3_truncate(turn), to_half_angle, 0);
    int32_t square = (int32_t)shift_down(vec3_dot_wide(half, half), QUAT_BITS);

    int32_t sinc = QUAT_ONE / 120 - mul32(square, QUAT_ONE / 5040, QUAT_BITS);
    sinc = QUAT_ONE / 6 - mul32(square, sinc, QUAT_BITS);
    sinc = QUAT_ONE - mul32(square, sinc, QUAT_BITS);

    int32_t cosine = QUAT_ONE / 24 - mul32(square, QUAT_ONE / 720, QUAT_BITS);
    cosine = QUAT_ONE / 2 - mul32(square, cosine, QUAT_BITS);
    cosine = QUAT_ONE - mul32(square, cosine, QUAT_BITS);

    vec3 axis = vec3_scale(half, sinc, QUAT_BITS);
    return (rtk_fine_quat){axis.x, axis.y, axis.z, cosine};
}

static ALWAYS_INLINE rtk_fine_quat rotation_from_turn(rtk_fine3 turn) {
    return is_small_turn(turn) ? rotation_from_small_turn(turn) : rtk_rotation_from_turn(turn);
}

#endif
