/* Allocation through the game's hooks, and growing arrays. */
#ifndef RETICK_ENGINE_BASE_MEMORY_H
#define RETICK_ENGINE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <retick/allocator.h>

enum {
    CACHE_LINE = 64,
    LOOK_AHEAD = 8, /* the items by which a light loop prefetches */
};

/* Asks the cache for some lines ahead of their use. Any address will do. */
static inline void prefetch(const void *memory, size_t lines) {
#if defined(__GNUC__)
#pragma GCC unroll 8
    for (size_t line = 0; line < lines; line++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the lines may lie beyond any object */
        __builtin_prefetch((const void *)((uintptr_t)memory + line * CACHE_LINE));
    }
    /* Without a side effect, gcc deletes a function that only prefetches. */
    __asm__ volatile("");
#else
    (void)memory;
    (void)lines;
#endif
}

static inline bool hooks_are_paired(const rtk_allocator *allocator) {
    return (allocator->allocate == NULL) == (allocator->release == NULL);
}

/* Replaces a null allocator with the default. False if it has only one of its hooks. */
static inline bool accept_allocator(const rtk_allocator **allocator) {
    static const rtk_allocator usual = {0};
    *allocator = *allocator != NULL ? *allocator : &usual;
    return hooks_are_paired(*allocator);
}

/* Zeroed memory for `count` items, or null. */
void *rtk_allocate(const rtk_allocator *allocator, size_t count, size_t item_size);

/* Null is allowed. */
void rtk_release(const rtk_allocator *allocator, void *memory);

/* Releases each of the pointers that follow the allocator. */
#define RELEASE_ALL(allocator, ...)                                                                \
    rtk_release_each((allocator), (void *const[]){__VA_ARGS__},                                    \
                     sizeof((void *const[]){__VA_ARGS__}) / sizeof(void *))

void rtk_release_each(const rtk_allocator *allocator, void *const *memories, size_t count);

/* Regrows the array whose pointer is at `items`, zeroing the new part. Use array_reserve(). */
bool rtk_array_grow(const rtk_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                    size_t item_size);

/* A growing array. All zero is an empty one. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef ARRAY(uint8_t) byte_array;

/* Makes room for `wanted` items in all. False, with the array unchanged, if memory runs out. */
#define array_reserve(allocator, array, wanted)                                                    \
    ((wanted) <= (array)->capacity ||                                                              \
     rtk_array_grow((allocator), &(array)->items, &(array)->capacity, (wanted),                    \
                    sizeof *(array)->items))

/* Appends into room that is already reserved. */
#define array_append(array, item) ((array)->items[(array)->count++] = (item))

/* Appends, growing if need be. False if memory runs out. */
#define array_push(allocator, array, item)                                                         \
    (array_reserve((allocator), (array), (size_t)(array)->count + 1) &&                            \
     (array_append((array), (item)), true))

/* Removes the first `n` items. */
#define array_remove_first(array, n)                                                               \
    rtk_array_shift((array)->items, &(array)->count, (n), sizeof *(array)->items)

void rtk_array_shift(void *items, uint32_t *count, uint32_t removed, size_t item_size);

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

static inline bool all_zero(const uint64_t *words, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= words[i];
    }
    return bits == 0;
}

#define reserved_is_zero(def) all_zero((def)->reserved, COUNT_OF((def)->reserved))

#endif
