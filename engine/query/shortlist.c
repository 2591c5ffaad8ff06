#include "engine/query/shortlist.h"

#include <string.h>

#include "engine/state/sort.h"

static void *item_at(const shortlist *list, size_t index) {
    return (uint8_t *)list->items + index * list->item_size;
}

static void put(shortlist *list, size_t index, const void *item) {
    memcpy(item_at(list, index), item, list->item_size);
}

static void push(shortlist *list, const void *item) {
    size_t hole = list->offered;
    while (hole > 0 && list->precedes(item_at(list, (hole - 1) / 2), item)) {
        put(list, hole, item_at(list, (hole - 1) / 2));
        hole = (hole - 1) / 2;
    }
    put(list, hole, item);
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

void rtk_shortlist_offer(shortlist *list, const void *item) {
    if (list->offered < list->capacity) {
        push(list, item);
    } else if (list->capacity > 0 && list->precedes(item, list->items)) {
        replace_top(list, item);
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
