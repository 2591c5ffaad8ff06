/* The check that every definition struct gets. */
#ifndef RETICK_NET_RESERVED_H
#define RETICK_NET_RESERVED_H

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

#endif
