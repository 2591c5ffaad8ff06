/* Operands that find the edges of integer arithmetic, and a 128-bit reference to judge by. */
#ifndef RETICK_TESTS_FIXED_OPERANDS_H
#define RETICK_TESTS_FIXED_OPERANDS_H

#include <retick/random.h>

enum {
    TRIALS = 100000
};

/* Check writes to a pipe for each assertion that passes, which is too slow for these loops. */
#define expect(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("not true: %s", #condition);                                              \
        }                                                                                          \
    } while (0)

static inline uint64_t any_bits(rtk_random *random) {
    uint64_t high = rtk_random_next(random);
    return high << 32 | rtk_random_next(random);
}

/* A signed value of up to `bits` bits: often a limit or beside a power of two, else of any size. */
static inline int64_t any_signed(rtk_random *random, uint32_t bits) {
    int64_t most = (int64_t)(UINT64_MAX >> (65 - bits));
    uint32_t shift = rtk_random_below(random, bits);
    int64_t size = 0;
    switch (rtk_random_below(random, 4)) {
    case 0:
        size = most - rtk_random_below(random, 2);
        break;
    case 1:
        size = ((most - 1) >> shift) + rtk_random_below(random, 2);
        break;
    default:
        size = ((int64_t)(any_bits(random) >> 1) & most) >> shift;
        break;
    }
    int64_t beyond = size < most ? rtk_random_below(random, 2) : 0;
    return rtk_random_below(random, 2) == 0 ? size + beyond : -size - 1;
}

static inline int64_t any64(rtk_random *random) {
    return any_signed(random, 64);
}

static inline int32_t any32(rtk_random *random) {
    return (int32_t)any_signed(random, 32);
}

static inline rtk_vec3 any_vec3(rtk_random *random) {
    rtk_vec3 v;
    v.x = any32(random);
    v.y = any32(random);
    v.z = any32(random);
    return v;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 exact;

static inline exact exact_abs(exact value) {
    return value < 0 ? -value : value;
}

static inline exact saturated(exact value, exact most) {
    if (exact_abs(value) <= most) {
        return value;
    }
    return value < 0 ? -most : most;
}

/* value / 2^bits, ties upward. */
static inline exact rounded_up(exact value, int bits) {
    return (2 * value + ((exact)1 << bits)) >> (bits + 1);
}

/* a / b, ties away from zero. */
static inline exact rounded_away(exact a, exact b) {
    exact size = exact_abs(a / b) + (2 * exact_abs(a % b) >= exact_abs(b) ? 1 : 0);
    return (a < 0) != (b < 0) ? -size : size;
}

static inline int is_nearest_root(exact root, exact square) {
    return root * root + root >= square && (root == 0 || root * root - root < square);
}
#endif

#endif
