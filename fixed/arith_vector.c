#include "fixed/arith_vector.h"

#include "fixed/length.h"
#include "fixed/trig.h"
#include "fixed/turn.h"

enum {
    SIGNIFICANT_BITS = 30, /* four squares of this size still fit 64 bits */
    RECIPROCAL_BITS = 61,
};

static int64_t shift_by(int64_t value, int bits) {
    return bits >= 0 ? shift_up(value, bits) : shift_down(value, -bits);
}

/* Scales v so that its largest component has SIGNIFICANT_BITS, and returns the shift used. */
static ALWAYS_INLINE int fill_bits(rtk_fine3 *v) {
    int bits = SIGNIFICANT_BITS - bit_length((uint64_t)fine3_largest(*v));
    *v = (rtk_fine3){shift_by(v->x, bits), shift_by(v->y, bits), shift_by(v->z, bits)};
    return bits;
}

static ALWAYS_INLINE int64_t root_of_squares(rtk_fine3 v) {
    return rtk_sqrt64((uint64_t)(v.x * v.x + v.y * v.y + v.z * v.z));
}

int64_t rtk_length_of(rtk_fine3 v) {
    int bits = fill_bits(&v);
    return shift_by(root_of_squares(v), -bits);
}

vec3 rtk_direction_of(rtk_fine3 v, int64_t *length) {
    int bits = fill_bits(&v);
    int64_t root = root_of_squares(v);
    *length = shift_by(root, -bits);
    if (root == 0) {
        return (vec3){0, 0, 0};
    }
    int64_t reciprocal = (INT64_C(1) << RECIPROCAL_BITS) / root;
    rtk_fine3 scaled = {v.x * reciprocal, v.y * reciprocal, v.z * reciprocal};
    return fine3_narrow(scaled, RECIPROCAL_BITS - UNIT_BITS);
}

static rtk_fine difference_of_products(rtk_fine a, rtk_fine b, rtk_fine c, rtk_fine d) {
    return rtk_mul_shift(a, b, FINE_BITS) - rtk_mul_shift(c, d, FINE_BITS);
}

rtk_fine3 rtk_cross_fine(rtk_fine3 a, rtk_fine3 b) {
    return (rtk_fine3){difference_of_products(a.y, b.z, a.z, b.y),
                       difference_of_products(a.z, b.x, a.x, b.z),
                       difference_of_products(a.x, b.y, a.y, b.x)};
}

rtk_fine_quat rtk_unit_rotation(int32_t x, int32_t y, int32_t z, int32_t w) {
    return (x | y | z | w) != 0 ? rtk_unit_length(x, y, z, w) : QUAT_IDENTITY;
}

rtk_fine_quat rtk_rotation_from_turn(rtk_fine3 turn) {
    if (is_small_turn(turn)) {
        return rotation_from_small_turn(turn);
    }
    rtk_fine angle = 0;
    vec3 axis = rtk_direction_of(turn, &angle);
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(angle / 2, &sine, &cosine);
    axis = vec3_scale(axis, sine, UNIT_BITS);
    return (rtk_fine_quat){axis.x, axis.y, axis.z, cosine};
}

rtk_fine3 rtk_turn_from_rotation(rtk_fine_quat q) {
    int64_t sine = 0;
    vec3 axis = rtk_direction_of((rtk_fine3){q.x, q.y, q.z}, &sine);
    rtk_fine angle = 2 * rtk_atan2_fine(sine, abs64(q.w));
    return fine3_along(axis, q.w < 0 ? -angle : angle);
}
