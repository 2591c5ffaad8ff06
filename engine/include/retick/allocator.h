/* Every byte that Retick allocates comes through these hooks. The C library, the threads' stacks
 * and ENet use memory of their own. */
#ifndef RETICK_ALLOCATOR_H
#define RETICK_ALLOCATOR_H

#include <stddef.h>

/* All zero means malloc and free; otherwise give both functions. `allocate` returns memory aligned
 * as malloc's is, or null. `release` is never given null. */
typedef struct rtk_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} rtk_allocator;

#endif
