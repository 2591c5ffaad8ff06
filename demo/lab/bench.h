/* The lab's controls and graphs. */
#ifndef DEMO_LAB_BENCH_H
#define DEMO_LAB_BENCH_H

#include "demo/lab/rig.h"

enum {
    BENCH_HEIGHT = 228
};

void bench_draw(struct rig *rig, struct rig_settings *settings, struct app *app, struct rect area);

#endif
