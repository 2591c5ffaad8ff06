/* A growing array that is refilled for every rendered frame. All zero is empty. */
#ifndef DEMO_DRAW_LIST_H
#define DEMO_DRAW_LIST_H

#include <stddef.h>

struct list {
    void *items;
    size_t count;
    size_t capacity;
};

/* These two end the program if memory runs out, as a game cannot go on without it. */
void list_reserve(struct list *list, size_t capacity, size_t item_size);
void list_append(struct list *list, const void *item, size_t item_size);

void list_free(struct list *list);

#endif
