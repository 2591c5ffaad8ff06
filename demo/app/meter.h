/* Adds up the CPU time of each part of a rendered frame, for --benchmark. */
#ifndef DEMO_APP_METER_H
#define DEMO_APP_METER_H

#include <stdint.h>

enum meter_part {
    METER_UPDATE,
    METER_COMPOSE,
    METER_SUBMIT,
    METER_PARTS
};

struct meter {
    double milliseconds[METER_PARTS];
    uint64_t rendered_frames;
    int most_draw_calls;
};

/* The CPU time that this thread has used. */
double meter_now_ms(void);

void meter_print(const struct meter *meter);

#endif
