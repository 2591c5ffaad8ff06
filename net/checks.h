/* Checks of what the game passes in. */
#ifndef RETICK_NET_CHECKS_H
#define RETICK_NET_CHECKS_H

#include <retick/status.h>

#include "engine/base/memory.h"

#define is_definition(def) ((def) != NULL && reserved_is_zero(def))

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
