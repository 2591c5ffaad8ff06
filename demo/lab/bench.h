/* The lab's controls and graphs. */
#ifndef DEMO_LAB_BENCH_H
#define DEMO_LAB_BENCH_H

#include "demo/lab/experiment.h"

enum {
    BENCH_HEIGHT = 228
};

void bench_draw(struct experiment *experiment, struct lab_settings *settings, struct app *app,
                struct rect area);

#endif
