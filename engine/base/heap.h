/* A priority queue of numbered items, whose keys can change: a binary heap with an index. Of two
 * items with one key, the lower number comes first. */
#ifndef RETICK_ENGINE_BASE_HEAP_H
#define RETICK_ENGINE_BASE_HEAP_H

#include "engine/base/memory.h"

typedef struct heap_entry {
    int32_t key;
    uint32_t item;
} heap_entry;

/* All zero is an empty one. */
typedef struct heap {
    ARRAY(heap_entry) entries;
    ARRAY(uint32_t) places; /* by item: one more than its place in `entries`, or 0 */
} heap;

/* Makes room for the items numbered below `count`. No other call needs memory. */
bool rtk_heap_reserve(heap *queue, const rtk_allocator *allocator, uint32_t count);
void rtk_heap_release(heap *queue, const rtk_allocator *allocator);

/* Adds the item, or changes its key. */
void rtk_heap_put(heap *queue, uint32_t item, int32_t key);

/* The item need not be there. */
void rtk_heap_remove(heap *queue, uint32_t item);

static inline bool heap_has(const heap *queue, uint32_t item) {
    return queue->places.items[item] != 0;
}

#endif
