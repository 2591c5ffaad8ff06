/* Time, and the progress of long work. */
#ifndef RETICK_TOOLS_CLOCK_H
#define RETICK_TOOLS_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Nanoseconds on a clock that never goes back. */
uint64_t clock_ns(void);

/* A line on standard error, shown only on a terminal and only once the work has taken a while. */
typedef struct progress {
    const char *label;
    uint64_t total;
    uint64_t due_ns;
    bool terminal;
    bool shown;
} progress;

progress progress_start(const char *label, uint64_t total);
void progress_update(progress *bar, uint64_t done);
void progress_end(progress *bar);

#endif
