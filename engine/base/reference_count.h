/* A count of references that any thread may change. All zero is none. */
#ifndef RETICK_ENGINE_BASE_REFERENCE_COUNT_H
#define RETICK_ENGINE_BASE_REFERENCE_COUNT_H

#include <stdbool.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef volatile LONG reference_count;

static inline void add_reference(reference_count *count) {
    InterlockedIncrement(count);
}

static inline bool drop_reference(reference_count *count) {
    return InterlockedDecrement(count) == 0;
}

#else
#include <stdatomic.h>

typedef atomic_long reference_count;

static inline void add_reference(reference_count *count) {
    atomic_fetch_add(count, 1);
}

/* Whether that was the last. */
static inline bool drop_reference(reference_count *count) {
    return atomic_fetch_sub(count, 1) == 1;
}
#endif

#endif
