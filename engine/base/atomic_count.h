/* A count that any thread may change. All zero is 0. Each change returns the new value. */
#ifndef RETICK_ENGINE_BASE_ATOMIC_COUNT_H
#define RETICK_ENGINE_BASE_ATOMIC_COUNT_H

#include <stdint.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef volatile LONG atomic_count;

static inline int32_t count_up(atomic_count *count) {
    return (int32_t)InterlockedIncrement(count);
}

static inline int32_t count_down(atomic_count *count) {
    return (int32_t)InterlockedDecrement(count);
}

#else
#include <stdatomic.h>

typedef _Atomic int32_t atomic_count;

static inline int32_t count_up(atomic_count *count) {
    return atomic_fetch_add(count, 1) + 1;
}

static inline int32_t count_down(atomic_count *count) {
    return atomic_fetch_sub(count, 1) - 1;
}
#endif

#endif
