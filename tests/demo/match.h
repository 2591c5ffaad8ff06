/* Playing a match of either game without a window. */
#ifndef RETICK_TESTS_DEMO_MATCH_H
#define RETICK_TESTS_DEMO_MATCH_H

#include <retick/sync_test.h>

#include "demo/play/offline.h"
#include "tests/support/suite.h"

enum {
    NO_BOTS = 0,
    FULL = STICK_RANGE
};

static const struct input idle = {0};

/* The input holds from the present frame on. Null empties the seat. */
void give(struct offline *match, rtk_seat seat, const struct input *input);
void run(struct offline *match, int frames);

/* Its wrong inputs are random. */
rtk_sync_test *start_sync_test(const struct offline *match, uint32_t depth);

/* Asserts that it has checked the whole match and found nothing, and destroys it. */
void finish_sync_test(const struct offline *match, rtk_sync_test *test, uint32_t depth);

#endif
