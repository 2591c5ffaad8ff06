/* Each loop is over all the planes, and is written for a compiler to vectorise. */
#include "engine/shape/fence.h"

enum {
    /* Heights that cover what rounding takes from a sweep, and from a turn of the normals. */
    SWEEP_ROUNDING = 6,
    TURN_ROUNDING = 3,

    MOST_TRAVEL = INT16_MAX / 2, /* in heights */
};

/* A vector in lanes of 16 bits: heights, or a unit with FENCE_NORMAL_BITS. */
typedef struct short_vector {
    int16_t x, y, z;
} short_vector;

static ALWAYS_INLINE short_vector shortened(rtk_fine3 v, int shift) {
    const rtk_fine3 less = fine3_shift_down(v, shift);
    return (short_vector){(int16_t)less.x, (int16_t)less.y, (int16_t)less.z};
}

static ALWAYS_INLINE short_vector short_unit(vec3 v) {
    return shortened(vec3_widen(v), UNIT_BITS - FENCE_NORMAL_BITS);
}

static ALWAYS_INLINE int16_t rounded(int32_t product) {
    return (int16_t)((product + (1 << (FENCE_NORMAL_BITS - 1))) >> FENCE_NORMAL_BITS);
}

static ALWAYS_INLINE int16_t dot_with_normal(const fence *f, int k, short_vector v) {
    return rounded(f->normals[0][k] * v.x + f->normals[1][k] * v.y + f->normals[2][k] * v.z);
}

static ALWAYS_INLINE int16_t size_of(int32_t product) {
    const int16_t value = rounded(product);
    return (int16_t)(value < 0 ? -value : value);
}

static ALWAYS_INLINE int16_t raised(int16_t height, int32_t by) {
    return (int16_t)min32(height + by, INT16_MAX);
}

void rtk_sweep_fence(fence *f, rtk_fine3 travel, vec3 turn, rtk_fine3 half) {
    const int shift = shift_to_height(f);
    const int32_t slack =
        fine3_within(travel, shift_up(MOST_TRAVEL, shift)) ? SWEEP_ROUNDING : INT16_MAX;
    const short_vector move = shortened(fine3_clamp(travel, shift_up(MOST_TRAVEL, shift)), shift);
    const short_vector h = shortened(half, shift);
    const short_vector w = short_unit(turn);
    for (int k = 0; k < FENCE_PLANES; k++) {
        const short_vector n = {f->normals[0][k], f->normals[1][k], f->normals[2][k]};
        const int16_t turning =
            rounded(h.x * size_of(w.y * n.z - w.z * n.y) + h.y * size_of(w.z * n.x - w.x * n.z) +
                    h.z * size_of(w.x * n.y - w.y * n.x));
        f->heights[k] =
            raised(f->heights[k], max32(dot_with_normal(f, k, move) + turning, 0) + slack);
    }
}

void rtk_turn_fence(fence *f, const mat3 *axes) {
    const mat3 rows = mat3_transpose(axes);
    const short_vector x = short_unit(rows.x);
    const short_vector y = short_unit(rows.y);
    const short_vector z = short_unit(rows.z);
    for (int k = 0; k < FENCE_PLANES; k++) {
        const short_vector turned = {dot_with_normal(f, k, x), dot_with_normal(f, k, y),
                                     dot_with_normal(f, k, z)};
        f->normals[0][k] = turned.x;
        f->normals[1][k] = turned.y;
        f->normals[2][k] = turned.z;
        f->heights[k] = raised(f->heights[k], TURN_ROUNDING);
    }
}
