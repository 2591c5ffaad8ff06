/* Runs one experiment over the range of speeds, tick rates, sizes and shapes that a game may use,
 * and over the phase of the frame at which its event falls. */
#ifndef RETICK_TESTS_SWEEP_H
#define RETICK_TESTS_SWEEP_H

#include "tests/engine/lab.h"

typedef enum trial_shape {
    TRIAL_SPHERE,
    TRIAL_CAPSULE,
    TRIAL_BOX,
    TRIAL_SHAPES
} trial_shape;

typedef struct trial {
    double speed; /* 1 to 240 m/s */
    double half;  /* half the body's size along x and y: 1 cm to 5 m */
    double phase; /* 0 to 1 */
    int hz;       /* 10 to 240 */
    trial_shape shape;
    int variant; /* the test's own */
} trial;

/* Runs every combination for one shape, with fewer phases unless RETICK_LONG_TESTS is set. */
void sweep(void (*experiment)(const trial *t), trial_shape shape, int variant);

/* Scene text for the shape. A capsule lies along z, so it meets things side on. The next call but
 * three overwrites it. */
const char *shape_text(trial_shape shape, double half);

/* How far the body must start from what it hits, to hit it in frame 2 at the trial's phase. */
double run_up(const trial *t, double speed);

/* Fails with the trial's values unless `value` is within the tolerance. */
#define expect_trial(t, value, expected, tolerance)                                                \
    check_trial(t, #value, value, expected, tolerance)

void check_trial(const trial *t, const char *name, double value, double expected, double tolerance);

#endif
