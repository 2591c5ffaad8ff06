#define _POSIX_C_SOURCE 200809L

#include "demo/app/meter.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

double meter_now_ms(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void meter_print(const struct meter *meter) {
    static const char *const names[METER_PARTS] = {"simulation and network", "composing",
                                                   "OpenGL calls"};
    double total = 0;
    printf("CPU time of a rendered frame, as the mean of %" PRIu64 ":\n", meter->rendered_frames);
    for (int part = 0; part < METER_PARTS; part++) {
        double mean = meter->milliseconds[part] / (double)meter->rendered_frames;
        printf("  %-24s %7.3f ms\n", names[part], mean);
        total += mean;
    }
    printf("  %-24s %7.3f ms\n", "together", total);
    printf("Draw calls: at most %d\n", meter->most_draw_calls);
}
