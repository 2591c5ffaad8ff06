/* Axis-aligned boxes in 2^-12 m, which spans the world and the largest static shape in it. */
#ifndef RETICK_ENGINE_BASE_BOUNDS_H
#define RETICK_ENGINE_BASE_BOUNDS_H

#include "fixed/arith_vector.h"

enum {
    BOUNDS_BITS = 12
};

/* Both corners are inside. */
typedef struct bounds {
    vec3 low;
    vec3 high;
} bounds;

#define BOUNDS_EMPTY                                                                               \
    ((bounds){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}})

static inline bool bounds_is_empty(const bounds *box) {
    return box->low.x > box->high.x;
}

static inline bool bounds_overlap(const bounds *a, const bounds *b) {
    return ((a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
            (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z)) != 0;
}

static inline bool bounds_contain(const bounds *outer, const bounds *inner) {
    return ((outer->low.x <= inner->low.x) & (inner->high.x <= outer->high.x) &
            (outer->low.y <= inner->low.y) & (inner->high.y <= outer->high.y) &
            (outer->low.z <= inner->low.z) & (inner->high.z <= outer->high.z)) != 0;
}

static inline bounds bounds_union(const bounds *a, const bounds *b) {
    return (bounds){
        {min32(a->low.x, b->low.x), min32(a->low.y, b->low.y), min32(a->low.z, b->low.z)},
        {max32(a->high.x, b->high.x), max32(a->high.y, b->high.y), max32(a->high.z, b->high.z)}};
}

/* The box around a centre, rounded outward. */
static inline bounds bounds_around(rtk_fine3 center, rtk_fine3 half) {
    const int shift = FINE_BITS - BOUNDS_BITS;
    rtk_fine3 low = fine3_sub(center, half);
    rtk_fine3 high = fine3_add(center, half);
    return (bounds){
        {(int32_t)(low.x >> shift), (int32_t)(low.y >> shift), (int32_t)(low.z >> shift)},
        {(int32_t)(high.x >> shift) + 1, (int32_t)(high.y >> shift) + 1,
         (int32_t)(high.z >> shift) + 1}};
}

/* For a box that is not empty. */
static inline bounds bounds_moved(const bounds *box, vec3 offset) {
    return (bounds){vec3_add(box->low, offset), vec3_add(box->high, offset)};
}

/* A box that is not empty, grown on every side and stretched along `travel`. */
static inline bounds bounds_sweep(const bounds *box, int32_t margin, vec3 travel) {
    return (bounds){
        {box->low.x - margin + min32(travel.x, 0), box->low.y - margin + min32(travel.y, 0),
         box->low.z - margin + min32(travel.z, 0)},
        {box->high.x + margin + max32(travel.x, 0), box->high.y + margin + max32(travel.y, 0),
         box->high.z + margin + max32(travel.z, 0)}};
}

/* A box that is not empty, grown on every side by at least a fine length. */
static inline bounds bounds_grow(const bounds *box, rtk_fine margin) {
    return bounds_sweep(box, (int32_t)(margin >> (FINE_BITS - BOUNDS_BITS)) + 1, (vec3){0, 0, 0});
}

#endif
