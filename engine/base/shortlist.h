/* Keeps the first few of any number of items, in order, in a buffer of fixed size. */
#ifndef RETICK_ENGINE_BASE_SHORTLIST_H
#define RETICK_ENGINE_BASE_SHORTLIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct shortlist {
    void *items; /* once it overflows, a heap that has its top, the last item, at the end */
    size_t item_size;
    bool (*precedes)(const void *a, const void *b); /* must order all items */
    uint32_t capacity;
    uint32_t offered;
} shortlist;

/* Keeps the lowest ids. */
shortlist rtk_id_shortlist(uint64_t *ids, uint32_t capacity);

void rtk_shortlist_offer(shortlist *list, const void *item);

/* Sorts the items that were kept, and returns how many they are. */
uint32_t rtk_shortlist_finish(shortlist *list);

#endif
