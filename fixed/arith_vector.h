/* The vectors and rotations that the engine computes with: 32-bit `vec3` in whatever format its
 * user names, 64-bit rtk_fine3, and matrices and directions in the unit format. */
#ifndef RETICK_FIXED_ARITH_VECTOR_H
#define RETICK_FIXED_ARITH_VECTOR_H

#include <retick/types.h>

#include "fixed/arith.h"

/* Q4.27: directions, rotation matrices and ratios. */
typedef int32_t unit;

enum {
    FIX16_BITS = 16,
    UNIT_BITS = 27,
    UNIT_ONE = 1 << UNIT_BITS,
    FINE_BITS = RTK_FINE_BITS,
    FINE_ONE = 1 << FINE_BITS,
    QUAT_BITS = RTK_FINE_QUAT_BITS,
    QUAT_ONE = 1 << QUAT_BITS,
};

/* A constant in thousandths: FINE_MILLI(20) is 2 cm. */
#define FINE_MILLI(thousandths) ((rtk_fine)FINE_ONE * (thousandths) / 1000)

typedef struct vec3 {
    int32_t x, y, z;
} vec3;

/* A rotation, as the images of the three axes. */
typedef struct mat3 {
    vec3 x, y, z; /* unit */
} mat3;

#define MAT3_IDENTITY ((mat3){{UNIT_ONE, 0, 0}, {0, UNIT_ONE, 0}, {0, 0, UNIT_ONE}})
#define QUAT_IDENTITY ((rtk_fine_quat){0, 0, 0, QUAT_ONE})

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){wrapping_add32(a.x, b.x), wrapping_add32(a.y, b.y), wrapping_add32(a.z, b.z)};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){wrapping_sub32(a.x, b.x), wrapping_sub32(a.y, b.y), wrapping_sub32(a.z, b.z)};
}

static inline vec3 vec3_negate(vec3 v) {
    return vec3_sub((vec3){0, 0, 0}, v);
}

/* v * factor / 2^bits. */
static inline vec3 vec3_scale(vec3 v, int32_t factor, int bits) {
    return (vec3){mul32(v.x, factor, bits), mul32(v.y, factor, bits), mul32(v.z, factor, bits)};
}

/* The whole sum of products, wrapping. */
static inline int64_t vec3_dot_wide(vec3 a, vec3 b) {
    return (int64_t)((uint64_t)((int64_t)a.x * b.x) + (uint64_t)((int64_t)a.y * b.y) +
                     (uint64_t)((int64_t)a.z * b.z));
}

/* The part of v along a direction, in v's format. */
static inline int32_t vec3_dot(vec3 v, vec3 direction) {
    return (int32_t)shift_down(vec3_dot_wide(v, direction), UNIT_BITS);
}

/* a x b / 2^bits. */
static inline vec3 vec3_cross(vec3 a, vec3 b, int bits) {
    return (vec3){(int32_t)shift_down((int64_t)a.y * b.z - (int64_t)a.z * b.y, bits),
                  (int32_t)shift_down((int64_t)a.z * b.x - (int64_t)a.x * b.z, bits),
                  (int32_t)shift_down((int64_t)a.x * b.y - (int64_t)a.y * b.x, bits)};
}

static inline rtk_fine3 vec3_widen(vec3 v) {
    return (rtk_fine3){v.x, v.y, v.z};
}

static inline mat3 mat3_transpose(const mat3 *m) {
    return (mat3){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

/* From the outer frame into the matrix's own. */
static inline vec3 mat3_to_local(const mat3 *m, vec3 v) {
    return (vec3){vec3_dot(v, m->x), vec3_dot(v, m->y), vec3_dot(v, m->z)};
}

static inline vec3 mat3_to_world(const mat3 *m, vec3 v) {
    mat3 inverse = mat3_transpose(m);
    return mat3_to_local(&inverse, v);
}

static inline mat3 mat3_multiply(const mat3 *outer, const mat3 *inner) {
    return (mat3){mat3_to_world(outer, inner->x), mat3_to_world(outer, inner->y),
                  mat3_to_world(outer, inner->z)};
}

static inline rtk_fine fine_from_fix16(int64_t value) {
    return shift_up(value, FINE_BITS - FIX16_BITS);
}

static inline fix16_t fine_to_fix16(rtk_fine value) {
    return saturate32(shift_down(value, FINE_BITS - FIX16_BITS));
}

static inline rtk_fine3 fine3_from_fix16(rtk_vec3 v) {
    return (rtk_fine3){fine_from_fix16(v.x), fine_from_fix16(v.y), fine_from_fix16(v.z)};
}

static inline rtk_vec3 fine3_to_fix16(rtk_fine3 v) {
    return (rtk_vec3){fine_to_fix16(v.x), fine_to_fix16(v.y), fine_to_fix16(v.z)};
}

/* The functions on rtk_fine3 take components below 2^60. */

static inline rtk_fine3 fine3_add(rtk_fine3 a, rtk_fine3 b) {
    return (rtk_fine3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline rtk_fine3 fine3_sub(rtk_fine3 a, rtk_fine3 b) {
    return (rtk_fine3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline rtk_fine3 fine3_negate(rtk_fine3 v) {
    return (rtk_fine3){-v.x, -v.y, -v.z};
}

static inline bool fine3_is_zero(rtk_fine3 v) {
    return (v.x | v.y | v.z) == 0;
}

static inline rtk_fine3 fine3_clamp(rtk_fine3 v, rtk_fine limit) {
    return (rtk_fine3){clamp64(v.x, -limit, limit), clamp64(v.y, -limit, limit),
                       clamp64(v.z, -limit, limit)};
}

/* For any components. */
static inline bool fine3_within(rtk_fine3 v, rtk_fine limit) {
    return within(v.x, -limit, limit) && within(v.y, -limit, limit) && within(v.z, -limit, limit);
}

static inline rtk_fine fine3_largest(rtk_fine3 v) {
    return max64(max64(abs64(v.x), abs64(v.y)), abs64(v.z));
}

/* At least the length, and at most sqrt(3) times it. */
static inline rtk_fine fine3_taxicab(rtk_fine3 v) {
    return abs64(v.x) + abs64(v.y) + abs64(v.z);
}

/* For products below 2^63. */
static inline rtk_fine3 fine3_times(rtk_fine3 v, int64_t factor) {
    return (rtk_fine3){v.x * factor, v.y * factor, v.z * factor};
}

static inline rtk_fine3 fine3_shift_down(rtk_fine3 v, int bits) {
    return (rtk_fine3){shift_down(v.x, bits), shift_down(v.y, bits), shift_down(v.z, bits)};
}

/* For components that are known to fit 32 bits. */
static inline vec3 fine3_truncate(rtk_fine3 v) {
    return (vec3){(int32_t)v.x, (int32_t)v.y, (int32_t)v.z};
}

/* v / 2^bits, saturated to 32 bits. */
static inline vec3 fine3_narrow(rtk_fine3 v, int bits) {
    return (vec3){saturate32(shift_down(v.x, bits)), saturate32(shift_down(v.y, bits)),
                  saturate32(shift_down(v.z, bits))};
}

/* value * factor / 2^bits, for up to 31 bits and a result below 2^62. Split, so that it never needs
 * 128 bits. */
static inline int64_t fine_multiply(int64_t value, int32_t factor, int bits) {
    int64_t fraction = value & ((INT64_C(1) << bits) - 1);
    return (value >> bits) * factor + shift_down(fraction * factor, bits);
}

/* value * ratio for a ratio of at most 2. */
static inline rtk_fine fine_scale(rtk_fine value, unit ratio) {
    return fine_multiply(value, ratio, UNIT_BITS);
}

static inline rtk_fine3 fine3_scale(rtk_fine3 v, unit ratio) {
    return (rtk_fine3){fine_scale(v.x, ratio), fine_scale(v.y, ratio), fine_scale(v.z, ratio)};
}

static inline rtk_fine3 fine3_along(vec3 direction, rtk_fine length) {
    return (rtk_fine3){fine_scale(length, direction.x), fine_scale(length, direction.y),
                       fine_scale(length, direction.z)};
}

/* The part of v along a direction. */
static inline rtk_fine fine3_dot(rtk_fine3 v, vec3 direction) {
    const int64_t mask = UNIT_ONE - 1;
    int64_t high = (v.x >> UNIT_BITS) * direction.x + (v.y >> UNIT_BITS) * direction.y +
                   (v.z >> UNIT_BITS) * direction.z;
    int64_t low =
        (v.x & mask) * direction.x + (v.y & mask) * direction.y + (v.z & mask) * direction.z;
    return high + shift_down(low, UNIT_BITS);
}

static inline rtk_fine3 fine3_to_local(const mat3 *m, rtk_fine3 v) {
    return (rtk_fine3){fine3_dot(v, m->x), fine3_dot(v, m->y), fine3_dot(v, m->z)};
}

static inline rtk_fine3 fine3_to_world(const mat3 *m, rtk_fine3 v) {
    mat3 inverse = mat3_transpose(m);
    return fine3_to_local(&inverse, v);
}

/* The same three, quicker, for a vector shorter than 255. */
static inline rtk_fine small3_dot(rtk_fine3 v, vec3 direction) {
    return shift_down(v.x * direction.x + v.y * direction.y + v.z * direction.z, UNIT_BITS);
}

static inline rtk_fine3 small3_to_local(const mat3 *m, rtk_fine3 v) {
    return (rtk_fine3){small3_dot(v, m->x), small3_dot(v, m->y), small3_dot(v, m->z)};
}

static inline rtk_fine3 small3_to_world(const mat3 *m, rtk_fine3 v) {
    mat3 inverse = mat3_transpose(m);
    return small3_to_local(&inverse, v);
}

static inline rtk_fine_quat quat_conjugate(rtk_fine_quat q) {
    return (rtk_fine_quat){-q.x, -q.y, -q.z, q.w};
}

/* Zero is the one quaternion that is no rotation. */
static inline bool quat_is_zero(rtk_quat q) {
    return (q.x | q.y | q.z | q.w) == 0;
}

static inline bool quat_is_identity(rtk_fine_quat q) {
    return (q.x | q.y | q.z) == 0;
}

/* The rotation b, then a. */
static inline rtk_fine_quat quat_multiply(rtk_fine_quat a, rtk_fine_quat b) {
    int64_t x = a.x;
    int64_t y = a.y;
    int64_t z = a.z;
    int64_t w = a.w;
    return (rtk_fine_quat){(int32_t)shift_down(w * b.x + x * b.w + y * b.z - z * b.y, QUAT_BITS),
                           (int32_t)shift_down(w * b.y + y * b.w + z * b.x - x * b.z, QUAT_BITS),
                           (int32_t)shift_down(w * b.z + z * b.w + x * b.y - y * b.x, QUAT_BITS),
                           (int32_t)shift_down(w * b.w - x * b.x - y * b.y - z * b.z, QUAT_BITS)};
}

/* One Newton step back to unit length, for a quaternion that only rounding has moved from it. */
static inline rtk_fine_quat quat_renormalize(rtk_fine_quat q) {
    vec3 axis = {q.x, q.y, q.z};
    int64_t squares = vec3_dot_wide(axis, axis) + (int64_t)q.w * q.w;
    int32_t scale = (int32_t)shift_down((INT64_C(3) << 2 * QUAT_BITS) - squares, QUAT_BITS + 1);
    axis = vec3_scale(axis, scale, QUAT_BITS);
    return (rtk_fine_quat){axis.x, axis.y, axis.z, mul32(q.w, scale, QUAT_BITS)};
}

/* 2 * (a * b + c * d) as a unit. */
static inline unit twice_sum(int64_t a, int64_t b, int64_t c, int64_t d) {
    return (unit)shift_down(a * b + c * d, 2 * QUAT_BITS - UNIT_BITS - 1);
}

static inline mat3 mat3_from_quat(rtk_fine_quat q) {
    return (mat3){{UNIT_ONE - twice_sum(q.y, q.y, q.z, q.z), twice_sum(q.x, q.y, q.w, q.z),
                   twice_sum(q.x, q.z, -q.w, q.y)},
                  {twice_sum(q.x, q.y, -q.w, q.z), UNIT_ONE - twice_sum(q.x, q.x, q.z, q.z),
                   twice_sum(q.y, q.z, q.w, q.x)},
                  {twice_sum(q.x, q.z, q.w, q.y), twice_sum(q.y, q.z, -q.w, q.x),
                   UNIT_ONE - twice_sum(q.x, q.x, q.y, q.y)}};
}

/* In v's format, to about 30 significant bits. */
int64_t rtk_length_of(rtk_fine3 v);

/* The direction of a vector in any format, and its length. Zero gives zero for both. */
vec3 rtk_direction_of(rtk_fine3 v, int64_t *length);

/* a x b, both with 28 fractional bits and their lengths' product below 2^32. */
rtk_fine3 rtk_cross_fine(rtk_fine3 a, rtk_fine3 b);

/* Scales four components of any one format to a unit quaternion. Zero gives the identity. */
rtk_fine_quat rtk_unit_rotation(int32_t x, int32_t y, int32_t z, int32_t w);

/* The rotation about a vector by its length in radians. */
rtk_fine_quat rtk_rotation_from_turn(rtk_fine3 turn);

/* The inverse of rtk_rotation_from_turn(), the short way round. */
rtk_fine3 rtk_turn_from_rotation(rtk_fine_quat q);

#endif
