#include "fixed/arith.h"

typedef struct uint128 {
    uint64_t high;
    uint64_t low;
} uint128;

static inline uint128 multiply(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    return (uint128){__extension__(uint64_t)((unsigned __int128)a * b >> 64), a * b};
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t first = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t second = (a & UINT32_MAX) * (b >> 32) + (first & UINT32_MAX);
    return (uint128){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

static uint128 add(uint128 a, uint64_t b) {
    uint64_t low = a.low + b;
    return (uint128){a.high + (low < b ? 1U : 0U), low};
}

/* Saturates. Takes as many bits at a time as the divisor leaves free; it is at most 2^63. */
static uint64_t divide(uint128 dividend, uint64_t divisor) {
    if (dividend.high >= divisor) {
        return UINT64_MAX;
    }
    if (dividend.high == 0) {
        return dividend.low / divisor;
    }
    int free_bits = clamp32(64 - bit_length(divisor), 1, 32);
    uint64_t remainder = dividend.high;
    uint64_t quotient = 0;
    for (int left = 64; left > 0; left -= free_bits) {
        int bits = min32(left, free_bits);
        remainder = remainder << bits | dividend.low >> (64 - bits);
        dividend.low <<= bits;
        quotient = quotient << bits | remainder / divisor;
        remainder %= divisor;
    }
    return quotient;
}

static int64_t with_sign(uint64_t magnitude, bool negative) {
    int64_t value = magnitude > INT64_MAX ? INT64_MAX : (int64_t)magnitude;
    return negative ? -value : value;
}

int64_t rtk_mul_shift(int64_t a, int64_t b, int bits) {
    uint128 product = add(multiply(magnitude64(a), magnitude64(b)), (UINT64_C(1) << bits) >> 1);
    uint64_t shifted = product.low >> bits | (product.high << 1) << (63 - bits);
    return with_sign(product.high >> bits != 0 ? UINT64_MAX : shifted, (a < 0) != (b < 0));
}

int64_t rtk_mul_div(int64_t a, int64_t b, int64_t c) {
    uint128 product = add(multiply(magnitude64(a), magnitude64(b)), magnitude64(c) / 2);
    return with_sign(divide(product, magnitude64(c)), ((a < 0) != (b < 0)) != (c < 0));
}

/* A parabola within 0.6% of the root of x in [1/4, 1); coefficients and x in Q16. */
enum {
    ROOT_CONSTANT = 16990,
    ROOT_LINEAR = 68945,
    ROOT_SQUARE = 20728,
};

uint32_t rtk_sqrt64(uint64_t value) {
    if (value == 0) {
        return 0;
    }
    int half_shift = (64 - bit_length(value)) / 2;
    uint64_t scaled = value << (2 * half_shift);
    uint64_t x = scaled >> 48;
    uint64_t root = ((uint64_t)ROOT_CONSTANT << 16) + x * (ROOT_LINEAR - ((ROOT_SQUARE * x) >> 16));

    /* Two Newton steps end on the root or just above it. */
    root = (root + scaled / root) / 2;
    root = (root + scaled / root) / 2;
    root = (root > UINT32_MAX ? UINT32_MAX : root) >> half_shift;
    while (root * root > value) {
        root--;
    }
    return (uint32_t)root;
}
