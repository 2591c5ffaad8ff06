/* Sorting that needs no memory and is the same on every platform. */
#ifndef RETICK_ENGINE_BASE_SORT_H
#define RETICK_ENGINE_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/base/memory.h"

typedef struct keyed_slot {
    uint64_t key;
    uint32_t slot;
} keyed_slot;

typedef ARRAY(keyed_slot) keyed_list;

void rtk_sort_ids(uint64_t *ids, uint32_t count);
void rtk_sort_keyed(keyed_slot *items, uint32_t count);

/* Items are at most 256 bytes. The sort is not stable, so `precedes` must order them all. */
void rtk_sort(void *items, uint32_t count, size_t item_size,
              bool (*precedes)(const void *a, const void *b));

#endif
