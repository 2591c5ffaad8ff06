#include "tests/engine/sweep.h"

#include <stdio.h>
#include <stdlib.h>

#define EACH(item, array) for (size_t item = 0; (item) < sizeof(array) / sizeof *(array); (item)++)

void sweep(void (*experiment)(const trial *t), trial_shape shape, int variant) {
    static const double speeds[] = {1, 3, 15, 60, 240};
    static const double halves[] = {0.01, 0.125, 0.5, 5};
    static const int rates[] = {10, 35, 60, 144, 240};
    const int phases = test_size(3, 48);
    int turn = 0;
    EACH (s, speeds) {
        EACH (h, halves) {
            EACH (r, rates) {
                /* Twelfths include the ends of substeps. Each combination starts at another. */
                double first = (turn++ * 7 % 12) / 12.0;
                for (int i = 0; i < phases; i++) {
                    double phase = fmod(first + (double)i / phases, 1);
                    experiment(&(trial){speeds[s], halves[h], phase, rates[r], shape, variant});
                }
            }
        }
    }
}

const char *shape_text(trial_shape shape, double half) {
    static char texts[4][96];
    static unsigned next;
    char *text = texts[next++ % 4];
    if (shape == TRIAL_SPHERE) {
        (void)snprintf(text, sizeof texts[0], "sphere radius=%f", half);
    } else if (shape == TRIAL_CAPSULE) {
        (void)snprintf(text, sizeof texts[0], "capsule radius=%f half_height=%f rot=1,0,0,1", half,
                       half);
    } else {
        (void)snprintf(text, sizeof texts[0], "box half=%f,%f,%f", half, half, 1.5 * half);
    }
    return text;
}

double run_up(const trial *t, double speed) {
    return speed * (1 + t->phase) / t->hz;
}

void check_trial(const trial *t, const char *name, double value, double expected,
                 double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) {
        ck_abort_msg("%s is %g, not %g within %g: %g m/s, half %g, %d Hz, phase %g, shape %d, "
                     "variant %d",
                     name, value, expected, tolerance, t->speed, t->half, t->hz, t->phase, t->shape,
                     t->variant);
    }
}
