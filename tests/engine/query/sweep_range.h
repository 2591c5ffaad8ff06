/* Seeded values that cover the ranges that a game meets. */
#ifndef RETICK_TESTS_SWEEP_RANGE_H
#define RETICK_TESTS_SWEEP_RANGE_H

#include <stdio.h>

#include "tests/engine/lab.h"

static inline double between(rtk_random *dice, double low, double high) {
    return low + (high - low) * rtk_random_below(dice, 1000001) / 1e6;
}

/* Spread evenly over the orders of magnitude, with either end now and then. */
static inline double spread(rtk_random *dice, double low, double high) {
    return low * pow(high / low, fmin(fmax(between(dice, -0.1, 1.1), 0), 1));
}

static inline int any_tick_rate(rtk_random *dice) {
    return (int)lround(spread(dice, 10, 240));
}

typedef struct shape_text {
    char text[96];
} shape_text;

/* A sphere, a capsule or a cube that is `size` wide along x and z, as scene text. */
static inline shape_text shape_of(int kind, double size) {
    shape_text shape;
    double r = size / 2;
    if (kind % 3 == 0) {
        snprintf(shape.text, sizeof shape.text, "sphere radius=%f", r);
    } else if (kind % 3 == 1) {
        snprintf(shape.text, sizeof shape.text, "capsule radius=%f half_height=%f", r, r / 2);
    } else {
        snprintf(shape.text, sizeof shape.text, "box half=%f,%f,%f", r, r, r);
    }
    return shape;
}

/* Of that shape, along y. */
static inline double half_height_of(int kind, double size) {
    return kind % 3 == 1 ? 0.75 * size : size / 2;
}

#endif
