#include "demo/draw/list.h"

#include <stdlib.h>
#include <string.h>

#include "tools/cli/failure.h"

void list_reserve(struct list *list, size_t capacity, size_t item_size) {
    if (capacity > list->capacity) {
        list->capacity = 2 * capacity;
        list->items = cli_require(realloc(list->items, list->capacity * item_size));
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
