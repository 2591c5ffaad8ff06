#include "demo/draw/list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *require(void *memory) {
    if (memory == NULL) {
        fputs("retick-demo: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate_zeroed(size_t size) {
    return require(calloc(1, size));
}

void list_reserve(struct list *list, size_t capacity, size_t item_size) {
    if (capacity > list->capacity) {
        list->capacity = 2 * capacity;
        list->items = require(realloc(list->items, list->capacity * item_size));
    }
}

void list_append(struct list *list, const void *item, size_t item_size) {
    list_reserve(list, list->count + 1, item_size);
    memcpy((char *)list->items + list->count * item_size, item, item_size);
    list->count++;
}

void list_free(struct list *list) {
    free(list->items);
    *list = (struct list){0};
}
