/* The vector of exact geometry: 64-bit components that an axis can index. A triple is either a
 * direction in the unit format, or a position less than 2^36 long in a format of its user's. The
 * product of one with the other then fits 64 bits. */
#ifndef RETICK_ENGINE_BASE_TRIPLE_H
#define RETICK_ENGINE_BASE_TRIPLE_H

#include "fixed/arith_vector.h"

enum {
    SPAN_BITS = 34,   /* the lengths in one problem add up to less than 2^34 */
    SQUARE_BITS = 30, /* the squares of three components of this size add up within 64 bits */
};

/* More than any length in one problem. */
#define NO_LIMIT (INT64_C(1) << (SPAN_BITS + 1))

typedef struct triple {
    int64_t at[3];
} triple;

static inline int next_axis(int axis) {
    return axis == 2 ? 0 : axis + 1;
}

static inline int previous_axis(int axis) {
    return axis == 0 ? 2 : axis - 1;
}

/* How many low bits a value must lose to fit in `bits`. */
static inline int excess_bits(int64_t value, int bits) {
    return max32(bit_length((uint64_t)value | 1) - bits, 0);
}

static inline int64_t times_unit(int64_t length, int64_t ratio) {
    return shift_down(length * ratio, UNIT_BITS);
}

/* Rounds towards zero. */
static inline int64_t over_unit(int64_t length, int64_t ratio) {
    return length * UNIT_ONE / ratio;
}

/* part / whole as a unit, for 0 <= part <= whole and whole > 0. */
static inline int64_t ratio_of(int64_t part, int64_t whole) {
    int excess = excess_bits(whole, SPAN_BITS + 1);
    return over_unit(part >> excess, whole >> excess);
}

/* `value`, negated if `sign` is negative. */
static inline int64_t signed_like(int64_t value, int64_t sign) {
    return sign < 0 ? -value : value;
}

static inline triple triple_of(vec3 v) {
    return (triple){{v.x, v.y, v.z}};
}

static inline triple triple_from_fine(rtk_fine3 v, int shift) {
    return (triple){{v.x >> shift, v.y >> shift, v.z >> shift}};
}

static inline rtk_fine3 triple_to_fine(triple v, int shift) {
    return (rtk_fine3){shift_up(v.at[0], shift), shift_up(v.at[1], shift),
                       shift_up(v.at[2], shift)};
}

static inline vec3 triple_narrow(triple v) {
    return (vec3){(int32_t)v.at[0], (int32_t)v.at[1], (int32_t)v.at[2]};
}

static inline triple triple_on_axis(int axis, int64_t value) {
    return (triple){{axis == 0 ? value : 0, axis == 1 ? value : 0, axis == 2 ? value : 0}};
}

static inline triple triple_add(triple a, triple b) {
    return (triple){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline triple triple_sub(triple a, triple b) {
    return (triple){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static inline triple triple_negate(triple v) {
    return (triple){{-v.at[0], -v.at[1], -v.at[2]}};
}

static inline triple triple_abs(triple v) {
    return (triple){{abs64(v.at[0]), abs64(v.at[1]), abs64(v.at[2])}};
}

static inline vec3 vec3_abs(vec3 v) {
    return triple_narrow(triple_abs(triple_of(v)));
}

/* As fine3_to_world(), but quicker for an offset of the usual size. */
static ALWAYS_INLINE rtk_fine3 offset_to_world(const mat3 *axes, rtk_fine3 offset) {
    return fine3_within(offset, INT64_C(1) << SPAN_BITS) ? small3_to_world(axes, offset)
                                                         : fine3_to_world(axes, offset);
}

/* It takes the half extents of a box to those of the box around it, in the other frame. */
static inline mat3 mat3_abs(const mat3 *m) {
    return (mat3){vec3_abs(m->x), vec3_abs(m->y), vec3_abs(m->z)};
}

/* The nearest point of the box with these half extents. */
static inline triple triple_clamp(triple v, triple half) {
    return (triple){{clamp64(v.at[0], -half.at[0], half.at[0]),
                     clamp64(v.at[1], -half.at[1], half.at[1]),
                     clamp64(v.at[2], -half.at[2], half.at[2])}};
}

/* From that nearest point to v. */
static inline triple triple_beyond(triple v, triple half) {
    return triple_sub(v, triple_clamp(v, half));
}

/* The corner of that box which lies furthest along a direction. */
static inline triple triple_corner(triple half, triple direction) {
    return (triple){{signed_like(half.at[0], direction.at[0]),
                     signed_like(half.at[1], direction.at[1]),
                     signed_like(half.at[2], direction.at[2])}};
}

static inline int64_t triple_largest(triple v) {
    return max64(max64(abs64(v.at[0]), abs64(v.at[1])), abs64(v.at[2]));
}

/* The axis of the greatest component; the first of equals. */
static ALWAYS_INLINE int greatest_axis(triple v) {
    return v.at[2] > max64(v.at[0], v.at[1]) ? 2 : v.at[1] > v.at[0];
}

/* The same by magnitude. */
static inline int triple_main_axis(triple v) {
    return greatest_axis(triple_abs(v));
}

static inline triple triple_along(triple direction, int64_t length) {
    return (triple){{times_unit(length, direction.at[0]), times_unit(length, direction.at[1]),
                     times_unit(length, direction.at[2])}};
}

static inline triple triple_advance(triple from, triple direction, int64_t length) {
    return triple_add(from, triple_along(direction, length));
}

static inline int64_t triple_dot_wide(triple a, triple b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline int64_t triple_dot(triple v, triple direction) {
    return shift_down(triple_dot_wide(v, direction), UNIT_BITS);
}

/* The squared length, after each component has lost `shift` bits. */
static inline int64_t triple_square(triple v, int shift) {
    triple small = {{v.at[0] >> shift, v.at[1] >> shift, v.at[2] >> shift}};
    return triple_dot_wide(small, small);
}

/* Zero gives zero for both. */
static inline triple triple_direction(triple v, int64_t *length) {
    return triple_of(rtk_direction_of(triple_to_fine(v, 0), length));
}

static ALWAYS_INLINE triple triple_to_local(const mat3 *m, triple v) {
    return (triple){{triple_dot(v, triple_of(m->x)), triple_dot(v, triple_of(m->y)),
                     triple_dot(v, triple_of(m->z))}};
}

static ALWAYS_INLINE triple triple_to_world(const mat3 *m, triple v) {
    mat3 inverse = mat3_transpose(m);
    return triple_to_local(&inverse, v);
}

#endif
