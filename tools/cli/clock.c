#define _POSIX_C_SOURCE 200809L

#include "tools/cli/clock.h"

#include <inttypes.h>
#include <stdio.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <time.h>
#include <unistd.h>
#endif

#include "tools/cli/text.h"

enum {
    NS_PER_SECOND = 1000000000,
    FIRST_SHOWN_NS = 500000000,
    REFRESH_NS = 100000000,
    LABEL_WIDTH = 40,
    LINE_WIDTH = 78
};

#ifdef _WIN32
uint64_t clock_ns(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * NS_PER_SECOND +
                      now.QuadPart % rate.QuadPart * NS_PER_SECOND / rate.QuadPart);
}

static bool errors_go_to_terminal(void) {
    return _isatty(_fileno(stderr)) != 0;
}
#else
uint64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

static bool errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO) != 0;
}
#endif

progress progress_start(const char *label, uint64_t total) {
    return (progress){label, total, clock_ns() + FIRST_SHOWN_NS, errors_go_to_terminal(), false};
}

void progress_update(progress *bar, uint64_t done) {
    if (!bar->terminal || clock_ns() < bar->due_ns) {
        return;
    }
    const char *end = bar->label;
    for (int i = 0; i < LABEL_WIDTH && *end != '\0'; i++) {
        text_take(&end);
    }
    fprintf(stderr, "\r%.*s: %" PRIu64 " of %" PRIu64, (int)(end - bar->label), bar->label, done,
            bar->total);
    bar->due_ns = clock_ns() + REFRESH_NS;
    bar->shown = true;
}

void progress_end(progress *bar) {
    if (bar->shown) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    }
    bar->shown = false;
}
