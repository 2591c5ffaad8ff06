/* Comparing frame numbers and times. */
#ifndef RETICK_ROLLBACK_FRAMES_H
#define RETICK_ROLLBACK_FRAMES_H

#include <stdint.h>

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

#endif
