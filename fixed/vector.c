#include <retick/vector.h>

#include <retick/scalar.h>

#include "fixed/arith.h"
#include "fixed/length.h"

/* A sum of Q32 squares, as high * 2^16 + low. */
typedef struct square_sum {
    uint64_t high;
    uint16_t low;
} square_sum;

static rtk_wide3 difference(rtk_vec3 a, rtk_vec3 b) {
    return (rtk_wide3){(int64_t)a.x - b.x, (int64_t)a.y - b.y, (int64_t)a.z - b.z};
}

static fix16_t from_product(int64_t product) {
    return saturate32(shift_down(product, RTK_FIX16_BITS));
}

/* Each component must be below 2^32. */
static square_sum sum_squares(rtk_wide3 v) {
    uint64_t x = magnitude64(v.x) * magnitude64(v.x);
    uint64_t y = magnitude64(v.y) * magnitude64(v.y);
    uint64_t z = magnitude64(v.z) * magnitude64(v.z);
    uint64_t low = (x & UINT16_MAX) + (y & UINT16_MAX) + (z & UINT16_MAX);
    return (square_sum){(x >> 16) + (y >> 16) + (z >> 16) + (low >> 16), (uint16_t)low};
}

static rtk_wide length_squared(rtk_wide3 v) {
    square_sum sum = sum_squares(v);
    return (rtk_wide)sum.high + shift_down(sum.low, RTK_FIX16_BITS);
}

static rtk_wide length(rtk_wide3 v) {
    square_sum sum = sum_squares(v);
    return rtk_split_sqrt(sum.high, sum.low);
}

static rtk_vec3 normalize(rtk_wide3 v) {
    rtk_fine_quat unit = rtk_unit_length(v.x, v.y, v.z, 0);
    return (rtk_vec3){fix16_from_unit(unit.x), fix16_from_unit(unit.y), fix16_from_unit(unit.z)};
}

rtk_vec3 rtk_vec3_make(fix16_t x, fix16_t y, fix16_t z) {
    return (rtk_vec3){x, y, z};
}

rtk_vec3 rtk_vec3_add(rtk_vec3 a, rtk_vec3 b) {
    return rtk_vec3_from_wide3(
        (rtk_wide3){(int64_t)a.x + b.x, (int64_t)a.y + b.y, (int64_t)a.z + b.z});
}

rtk_vec3 rtk_vec3_sub(rtk_vec3 a, rtk_vec3 b) {
    return rtk_vec3_from_wide3(difference(a, b));
}

rtk_vec3 rtk_vec3_negate(rtk_vec3 v) {
    return rtk_vec3_sub((rtk_vec3){0, 0, 0}, v);
}

rtk_vec3 rtk_vec3_scale(rtk_vec3 v, fix16_t factor) {
    return (rtk_vec3){
        from_product((int64_t)v.x * factor),
        from_product((int64_t)v.y * factor),
        from_product((int64_t)v.z * factor),
    };
}

rtk_vec3 rtk_vec3_lerp(rtk_vec3 from, rtk_vec3 to, fix16_t t) {
    return (rtk_vec3){
        rtk_lerp(from.x, to.x, t),
        rtk_lerp(from.y, to.y, t),
        rtk_lerp(from.z, to.z, t),
    };
}

rtk_wide rtk_vec3_dot(rtk_vec3 a, rtk_vec3 b) {
    int64_t x = (int64_t)a.x * b.x;
    int64_t y = (int64_t)a.y * b.y;
    int64_t z = (int64_t)a.z * b.z;
    int64_t low = (x & UINT16_MAX) + (y & UINT16_MAX) + (z & UINT16_MAX);
    return (x >> 16) + (y >> 16) + (z >> 16) + shift_down(low, 16);
}

rtk_vec3 rtk_vec3_cross(rtk_vec3 a, rtk_vec3 b) {
    return (rtk_vec3){
        from_product((int64_t)a.y * b.z - (int64_t)a.z * b.y),
        from_product((int64_t)a.z * b.x - (int64_t)a.x * b.z),
        from_product((int64_t)a.x * b.y - (int64_t)a.y * b.x),
    };
}

rtk_wide rtk_vec3_length(rtk_vec3 v) {
    return length(rtk_wide3_from_vec3(v));
}

rtk_wide rtk_vec3_length_squared(rtk_vec3 v) {
    return length_squared(rtk_wide3_from_vec3(v));
}

rtk_wide rtk_vec3_distance(rtk_vec3 a, rtk_vec3 b) {
    return length(difference(a, b));
}

rtk_wide rtk_vec3_distance_squared(rtk_vec3 a, rtk_vec3 b) {
    return length_squared(difference(a, b));
}

rtk_vec3 rtk_vec3_normalize(rtk_vec3 v) {
    return normalize(rtk_wide3_from_vec3(v));
}

rtk_vec3 rtk_vec3_direction(rtk_vec3 from, rtk_vec3 to) {
    return normalize(difference(to, from));
}

rtk_wide3 rtk_vec3_scale_wide(rtk_vec3 v, rtk_wide factor) {
    return (rtk_wide3){
        rtk_wide_mul(v.x, factor),
        rtk_wide_mul(v.y, factor),
        rtk_wide_mul(v.z, factor),
    };
}

rtk_vec3 rtk_vec3_from_wide3(rtk_wide3 v) {
    return (rtk_vec3){saturate32(v.x), saturate32(v.y), saturate32(v.z)};
}

rtk_vec3 rtk_vec3_from_fine3(rtk_fine3 v) {
    return (rtk_vec3){rtk_fix16_from_fine(v.x), rtk_fix16_from_fine(v.y), rtk_fix16_from_fine(v.z)};
}

rtk_wide3 rtk_wide3_from_vec3(rtk_vec3 v) {
    return (rtk_wide3){v.x, v.y, v.z};
}

rtk_fine3 rtk_fine3_from_vec3(rtk_vec3 v) {
    return (rtk_fine3){
        rtk_fine_from_fix16(v.x),
        rtk_fine_from_fix16(v.y),
        rtk_fine_from_fix16(v.z),
    };
}
