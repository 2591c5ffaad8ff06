#include "engine/base/shortlist.h"

#include <string.h>

#include "engine/base/sort.h"

static void *item_at(const shortlist *list, size_t index) {
    return (uint8_t *)list->items + (list->capacity - 1 - index) * list->item_size;
}

static void put(shortlist *list, size_t index, const void *item) {
    memcpy(item_at(list, index), item, list->item_size);
}

static void replace_top(shortlist *list, const void *item) {
    size_t hole = 0;
    for (size_t child = 1; child < list->capacity; child = 2 * hole + 1) {
        if (child + 1 < list->capacity &&
            list->precedes(item_at(list, child), item_at(list, child + 1))) {
            child++;
        }
        if (!list->precedes(item, item_at(list, child))) {
            break;
        }
        put(list, hole, item_at(list, child));
        hole = child;
    }
    put(list, hole, item);
}

static bool id_precedes(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

shortlist rtk_id_shortlist(uint64_t *ids, uint32_t capacity) {
    shortlist list = {.item_size = sizeof *ids, .precedes = id_precedes, .capacity = capacity};
    list.items = ids;
    return list;
}

void rtk_shortlist_offer(shortlist *list, const void *item) {
    if (list->offered < list->capacity) {
        memcpy((uint8_t *)list->items + list->offered * list->item_size, item, list->item_size);
    } else if (list->capacity > 0) {
        if (list->offered == list->capacity) {
            rtk_shortlist_finish(list); /* read from its end, a sorted array is a heap */
        }
        if (list->precedes(item, item_at(list, 0))) {
            replace_top(list, item);
        }
    }
    list->offered++;
}

uint32_t rtk_shortlist_finish(shortlist *list) {
    uint32_t kept = list->offered < list->capacity ? list->offered : list->capacity;
    if (kept > 1) {
        rtk_sort(list->items, kept, list->item_size, list->precedes);
    }
    return kept;
}
