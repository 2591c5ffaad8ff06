/* Checks of what the game passes in. */
#ifndef RETICK_NET_CHECKS_H
#define RETICK_NET_CHECKS_H

#include <retick/status.h>

#include "engine/state/memory.h"

static inline bool words_are_zero(const uint64_t *words, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= words[i];
    }
    return bits == 0;
}

#define is_definition(def)                                                                         \
    ((def) != NULL && words_are_zero((def)->reserved, COUNT_OF((def)->reserved)))

static inline rtk_status check_payload(const void *sender, const void *bytes, size_t size,
                                       size_t limit) {
    if (sender == NULL || (bytes == NULL && size > 0)) {
        return RTK_BAD_ARGUMENT;
    }
    return size <= limit ? RTK_OK : RTK_MESSAGE_TOO_LARGE;
}

/* For work that goes on after a part of it has failed. */
static inline rtk_status first_failure(rtk_status so_far, rtk_status next) {
    return so_far != RTK_OK ? so_far : next;
}

#endif
