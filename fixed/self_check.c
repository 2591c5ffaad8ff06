/* libfixmath has build options that change its results, and a compiler can be wrong. A world asks
 * these questions once, so that such a build is refused before it can desync. */
#include <retick/version.h>

#include <retick/fixed.h>

#include "fixed/scramble.h"

/* These compilers can move a vector load past a store: see docs/determinism.md. */
#if defined(__wasm_simd128__) && __clang_major__ < 16 && !defined(RTK_NOT_VECTORIZED)
#error "use clang 16 or later, or pass -fno-slp-vectorize -fno-vectorize -DRTK_NOT_VECTORIZED"
#endif

#define EXPECTED_FINGERPRINT UINT64_C(0x3C5735266D8D0D0B)

enum {
    OPERAND_COUNT = 8
};

/* Between them, these round both ways, tie and overflow. */
static const fix16_t operands[OPERAND_COUNT] = {
    1, -3, RTK_HALF, -RTK_PI, 7 * RTK_ONE, 12345678, -987654321, INT32_MAX,
};

static void absorb(uint64_t *digest, int64_t answer) {
    *digest = scramble(*digest + GOLDEN_GAMMA + (uint64_t)answer);
}

static void ask_libfixmath(uint64_t *digest, fix16_t a, fix16_t b) {
    absorb(digest, fix16_add(a, b));
    absorb(digest, fix16_sub(a, b));
    absorb(digest, fix16_mul(a, b));
    absorb(digest, fix16_div(a, b));
}

static void ask_retick(uint64_t *digest, fix16_t a, fix16_t b) {
    rtk_vec3 v = {a, b, RTK_ONE};
    rtk_quat q = rtk_quat_from_axis_angle((rtk_vec3){b, RTK_ONE, a}, a);
    absorb(digest, rtk_quat_rotate(q, v).z);
    absorb(digest, rtk_vec3_length(v));
    absorb(digest, rtk_atan2(a, b));
    absorb(digest, rtk_wide_div(rtk_wide_mul(RTK_WIDE_INT(1) * a, b), b));
    rtk_random random = rtk_random_stream((uint64_t)a, (uint64_t)b);
    absorb(digest, rtk_random_between(&random, a, INT32_MAX));
}

uint64_t rtk_math_fingerprint(void) {
    uint64_t digest = 0;
    for (int i = 0; i < OPERAND_COUNT; i++) {
        for (int j = 0; j < OPERAND_COUNT; j++) {
            ask_libfixmath(&digest, operands[i], operands[j]);
        }
        absorb(&digest, fix16_sqrt(operands[i]));
        ask_retick(&digest, operands[i], operands[(i + 1) % OPERAND_COUNT]);
    }
    return digest;
}

rtk_status rtk_math_check(void) {
    return rtk_math_fingerprint() == EXPECTED_FINGERPRINT ? RTK_OK : RTK_BAD_MATH;
}
