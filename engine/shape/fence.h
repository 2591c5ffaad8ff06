/* A few planes around a solid, by which a walk over triangles passes those that lie outside it.
 *
 * They are coarse: 16 bits, so that a compiler can try all of them in one SIMD register. Every
 * rounding favours the inside. */
#ifndef RETICK_ENGINE_SHAPE_FENCE_H
#define RETICK_ENGINE_SHAPE_FENCE_H

#include <string.h>

#include "engine/shape/shape.h"

enum {
    FENCE_PLANES = 8,
    FENCE_NORMAL_BITS = 14,

    /* A height is the high half of a product with a normal, and so has fewer bits than a length. */
    FENCE_HEIGHT_SHIFT = 16 - FENCE_NORMAL_BITS,
};

/* It is in the frame of a surface's geometry, at its scale. Its lengths are from `center`, and are
 * fix16_t less `shift` low bits. */
typedef struct fence {
    int16_t normals[3][FENCE_PLANES]; /* by axis */
    int16_t heights[FENCE_PLANES];
    rtk_vec3 center;
    int shift;
} fence;

/* One that leaves nothing out, about a point of the world that is near the surface. It can judge
 * what lies within `reach` of that on each axis. */
static inline fence open_fence(const solid *surface, rtk_fine3 center, rtk_fine reach) {
    rtk_fine3 local = fine3_to_local(&surface->axes, fine3_sub(center, surface->center));
    return (fence){.center = fine3_to_fix16(fine3_add(local, rtk_solid_middle(surface))),
                   .shift = max32(bit_length((uint64_t)fine_to_fix16(reach)) - 15, 0)};
}

/* From a fine length. */
static inline int shift_to_height(const fence *f) {
    return FINE_BITS - FIX16_BITS + f->shift + FENCE_HEIGHT_SHIFT;
}

/* The normal is in the surface's axes, and the offset is not negative. */
static inline void set_fence_plane(fence *f, uint32_t place, vec3 normal, rtk_fine offset) {
    const int64_t rounding = 4;
    vec3 coarse = vec3_scale(normal, 1, UNIT_BITS - FENCE_NORMAL_BITS);
    f->normals[0][place] = (int16_t)coarse.x;
    f->normals[1][place] = (int16_t)coarse.y;
    f->normals[2][place] = (int16_t)coarse.z;
    f->heights[place] = (int16_t)min64((offset >> shift_to_height(f)) + rounding, INT16_MAX);
}

/* Moves each plane out by as far as a travel and a turn take it along a solid of those half
 * extents, which lies within the fence's reach. The turn is a unit, of at most half a radian about
 * each axis. */
void rtk_sweep_fence(fence *f, rtk_fine3 travel, vec3 turn, rtk_fine3 half);

/* For planes that were set in other axes: takes them from those to the surface's. */
void rtk_turn_fence(fence *f, const mat3 *axes);

/* As one of the fence's lengths. Sets bits above the lowest 16 in `range` if it does not fit. */
static ALWAYS_INLINE int16_t fence_length(const fence *f, fix16_t at, fix16_t from,
                                          uint32_t *range) {
    int32_t length = wrapping_sub32(at, from) >> f->shift;
    *range |= (uint32_t)length - (uint32_t)INT16_MIN;
    return (int16_t)length;
}

static ALWAYS_INLINE int16_t high_product(int16_t a, int16_t b) {
    return (int16_t)(a * b >> 16);
}

static ALWAYS_INLINE int16_t min16(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

/* Given the least height of something over each plane. */
static ALWAYS_INLINE bool is_over_a_plane(const fence *f, const int16_t lowest[FENCE_PLANES]) {
    int16_t over[FENCE_PLANES];
    for (int k = 0; k < FENCE_PLANES; k++) {
        over[k] = (int16_t)(lowest[k] > f->heights[k] ? -1 : 0);
    }
    uint64_t words[2];
    memcpy(words, over, sizeof words);
    return (words[0] | words[1]) != 0;
}

static ALWAYS_INLINE bool keeps_out_triangle(const fence *f, const rtk_vec3 corners[3]) {
    int16_t lowest[FENCE_PLANES];
    uint32_t range = 0;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        const int16_t x = fence_length(f, corners[i].x, f->center.x, &range);
        const int16_t y = fence_length(f, corners[i].y, f->center.y, &range);
        const int16_t z = fence_length(f, corners[i].z, f->center.z, &range);
        for (int k = 0; k < FENCE_PLANES; k++) {
            int16_t height =
                (int16_t)(high_product(f->normals[0][k], x) + high_product(f->normals[1][k], y) +
                          high_product(f->normals[2][k], z));
            lowest[k] = (int16_t)(i == 0 ? height : min16(lowest[k], height));
        }
    }
    return range <= UINT16_MAX && is_over_a_plane(f, lowest);
}

static ALWAYS_INLINE bool keeps_out_box(const fence *f, rtk_vec3 low, rtk_vec3 high) {
    uint32_t range = 0;
    const int16_t ends[3][2] = {
        {fence_length(f, low.x, f->center.x, &range), fence_length(f, high.x, f->center.x, &range)},
        {fence_length(f, low.y, f->center.y, &range), fence_length(f, high.y, f->center.y, &range)},
        {fence_length(f, low.z, f->center.z, &range), fence_length(f, high.z, f->center.z, &range)},
    };
    int16_t lowest[FENCE_PLANES] = {0};
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < FENCE_PLANES; k++) {
            const int16_t normal = f->normals[axis][k];
            lowest[k] = (int16_t)(lowest[k] + min16(high_product(normal, ends[axis][0]),
                                                    high_product(normal, ends[axis][1])));
        }
    }
    return range <= UINT16_MAX && is_over_a_plane(f, lowest);
}

#endif
