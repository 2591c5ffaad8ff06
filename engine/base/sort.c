#include "engine/base/sort.h"

#include <string.h>

#include "engine/base/memory.h"
#include "fixed/arith.h"

enum {
    LARGEST_ITEM = 256
};

typedef bool ordering(const void *a, const void *b);

/* Marcin Ciura's gaps for Shell sort, continued by factors of 2.25. */
static const uint32_t gaps[] = {460444, 204642, 90952, 40423, 17966, 7985, 3549, 1577,
                                701,    301,    132,   57,    23,    10,   4,    1};

static ALWAYS_INLINE bool is_sorted(const uint8_t *items, size_t end, size_t size,
                                    ordering *precedes) {
    for (size_t at = size; at < end; at += size) {
        if (precedes(items + at, items + at - size)) {
            return false;
        }
    }
    return true;
}

static ALWAYS_INLINE void insertion_sort(uint8_t *items, size_t end, size_t size, size_t stride,
                                         ordering *precedes) {
    for (size_t next = stride; next < end; next += size) {
        if (!precedes(items + next, items + next - stride)) {
            continue;
        }
        uint64_t held[LARGEST_ITEM / sizeof(uint64_t)];
        memcpy(held, items + next, size);
        size_t at = next;
        do {
            memcpy(items + at, items + at - stride, size);
            at -= stride;
        } while (at >= stride && precedes(held, items + at - stride));
        memcpy(items + at, held, size);
    }
}

/* Most of what the engine sorts is in order already. */
static ALWAYS_INLINE void shell_sort(void *items, uint32_t count, size_t size, ordering *precedes) {
    if (is_sorted(items, count * size, size, precedes)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i] <= count / 2) {
            insertion_sort(items, count * size, size, gaps[i] * size, precedes);
        }
    }
}

static bool id_precedes(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

static bool key_precedes(const void *a, const void *b) {
    return ((const keyed_slot *)a)->key < ((const keyed_slot *)b)->key;
}

void rtk_sort_ids(uint64_t *ids, uint32_t count) {
    shell_sort(ids, count, sizeof *ids, id_precedes);
}

void rtk_sort_keyed(keyed_slot *items, uint32_t count) {
    shell_sort(items, count, sizeof *items, key_precedes);
}

void rtk_sort(void *items, uint32_t count, size_t item_size, ordering *precedes) {
    shell_sort(items, count, item_size, precedes);
}
