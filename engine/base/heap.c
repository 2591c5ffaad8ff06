#include "engine/base/heap.h"

bool rtk_heap_reserve(heap *queue, const rtk_allocator *allocator, uint32_t count) {
    return array_reserve(allocator, &queue->entries, count) &&
           array_reserve(allocator, &queue->places, count);
}

void rtk_heap_release(heap *queue, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, queue->entries.items, queue->places.items);
}

static bool precedes(heap_entry a, heap_entry b) {
    return a.key != b.key ? a.key < b.key : a.item < b.item;
}

static void set(heap *queue, uint32_t place, heap_entry entry) {
    queue->entries.items[place] = entry;
    queue->places.items[entry.item] = place + 1;
}

/* Fills a vacant place, and lets the entry rise or sink from there. */
static void sift(heap *queue, uint32_t place, heap_entry entry) {
    const heap_entry *entries = queue->entries.items;
    for (; place > 0 && precedes(entry, entries[(place - 1) / 2]); place = (place - 1) / 2) {
        set(queue, place, entries[(place - 1) / 2]);
    }
    for (uint32_t child = 2 * place + 1; child < queue->entries.count; child = 2 * place + 1) {
        child += child + 1 < queue->entries.count && precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], entry)) {
            break;
        }
        set(queue, place, entries[child]);
        place = child;
    }
    set(queue, place, entry);
}

void rtk_heap_put(heap *queue, uint32_t item, int32_t key) {
    uint32_t place = heap_has(queue, item) ? queue->places.items[item] - 1 : queue->entries.count++;
    sift(queue, place, (heap_entry){key, item});
}

void rtk_heap_remove(heap *queue, uint32_t item) {
    if (!heap_has(queue, item)) {
        return;
    }
    uint32_t place = queue->places.items[item] - 1;
    queue->places.items[item] = 0;
    if (place < --queue->entries.count) {
        sift(queue, place, queue->entries.items[queue->entries.count]);
    }
}
