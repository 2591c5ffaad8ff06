/* Integer arithmetic under every fixed-point format. Results are exact or rounded to nearest, and
 * the same on every platform. */
#ifndef RETICK_FIXED_ARITH_H
#define RETICK_FIXED_ARITH_H

#include <stdbool.h>
#include <stdint.h>

/* C leaves these two to the compiler. Every compiler that Retick supports agrees. */
_Static_assert((-5 >> 1) == -3, "a right shift must round down");
_Static_assert((int32_t)UINT32_MAX == -1, "a conversion to a signed type must wrap");

/* Flattening the kernels under a sanitizer takes minutes, and without optimisation gains nothing.
 */
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif
#if defined(__OPTIMIZE__) && !defined(SANITIZED)
#define FLATTENED
#endif

#if defined(FLATTENED)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define ALWAYS_INLINE __forceinline
#else
#define ALWAYS_INLINE inline
#endif

/* For loops over a few points, sides or axes, which must end up in registers. */
#if defined(FLATTENED) && defined(__clang__)
#define UNROLLED _Pragma("unroll")
#elif defined(FLATTENED)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t clamp64(int64_t value, int64_t low, int64_t high) {
    return min64(max64(value, low), high);
}

static inline int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp32(int32_t value, int32_t low, int32_t high) {
    return min32(max32(value, low), high);
}

/* Clamps to +-INT32_MAX, so that the result can be negated. */
static inline int32_t saturate32(int64_t value) {
    return (int32_t)clamp64(value, -INT32_MAX, INT32_MAX);
}

static inline uint64_t magnitude64(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* For any value but INT64_MIN. */
static inline int64_t abs64(int64_t value) {
    return (int64_t)magnitude64(value);
}

static inline bool within(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static inline int32_t wrapping_add32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t wrapping_sub32(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* value * 2^bits, wrapping. */
static inline int64_t shift_up(int64_t value, int bits) {
    return (int64_t)((uint64_t)value << bits);
}

/* value / 2^bits for 0 to 62 bits, ties upward. The value must be below 2^63 - 2^(bits-1). */
static inline int64_t shift_down(int64_t value, int bits) {
    return (int64_t)((uint64_t)value + ((UINT64_C(1) << bits) >> 1)) >> bits;
}

/* a * b / 2^bits, for a result that fits 32 bits. */
static inline int32_t mul32(int32_t a, int32_t b, int bits) {
    return (int32_t)shift_down((int64_t)a * b, bits);
}

/* a / b, ties away from zero, for b > 0 and |a| + b / 2 < 2^63. */
static inline int64_t divide_rounded(int64_t a, int64_t b) {
    return (a < 0 ? a - b / 2 : a + b / 2) / b;
}

/* The number of bits up to and including the highest one that is set; 0 for 0. */
static inline int bit_length(uint64_t value) {
#if defined(__GNUC__)
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
#else
    int length = 0;
    for (int step = 32; step > 0; step /= 2) {
        if (value >> step != 0) {
            value >>= step;
            length += step;
        }
    }
    return length + (int)value;
#endif
}

/* The index of the lowest bit that is set, in a value that is not 0. */
static inline uint32_t lowest_bit(uint64_t value) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(value);
#else
    return (uint32_t)bit_length(value & (0 - value)) - 1;
#endif
}

/* a * b / 2^bits for 0 to 63 bits, through 128 bits. Ties away from zero; saturates at
 * +-INT64_MAX. */
int64_t rtk_mul_shift(int64_t a, int64_t b, int bits);

/* a * b / c through 128 bits. Ties away from zero; saturates at +-INT64_MAX, also when c is 0. */
int64_t rtk_mul_div(int64_t a, int64_t b, int64_t c);

/* The square root, rounded down. */
uint32_t rtk_sqrt64(uint64_t value);

#endif
