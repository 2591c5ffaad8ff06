/* Every byte that Retick uses comes through these hooks. */
#ifndef RETICK_ALLOCATOR_H
#define RETICK_ALLOCATOR_H

#include <stddef.h>

/* All zero means malloc and free. `allocate` returns memory aligned as malloc's is, or null. */
typedef struct rtk_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} rtk_allocator;

#endif
