#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CAPACITY = 8,
    SPARSE_STRIDE = 4096,
};

void *rtk_allocate(const rtk_allocator *allocator, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) {
        return NULL;
    }
    size_t size = count * item_size > 0 ? count * item_size : 1;
    if (allocator->allocate == NULL) {
        return calloc(1, size);
    }
    void *memory = allocator->allocate(allocator->user, size);
    if (memory != NULL) {
        memset(memory, 0, size);
    }
    return memory;
}

void rtk_release(const rtk_allocator *allocator, void *memory) {
    if (allocator->allocate == NULL) {
        free(memory);
    } else if (memory != NULL && allocator->release != NULL) {
        allocator->release(allocator->user, memory);
    }
}

void rtk_release_each(const rtk_allocator *allocator, void *const *memories, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rtk_release(allocator, memories[i]);
    }
}

/* Into memory that is zero. The system gives a page no memory until it is written, so an array that
 * is mostly unused stays cheap. */
static void copy_unless_zero(uint8_t *to, const uint8_t *from, size_t size) {
    for (size_t done = 0; done < size; done += SPARSE_STRIDE) {
        size_t length = size - done < SPARSE_STRIDE ? size - done : SPARSE_STRIDE;
        if (from[done] != 0 || memcmp(from + done, from + done + 1, length - 1) != 0) {
            memcpy(to + done, from + done, length);
        }
    }
}

bool rtk_array_grow(const rtk_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                    size_t item_size) {
    if (wanted > UINT32_MAX / 2) {
        return false;
    }
    size_t grown = wanted < LEAST_CAPACITY ? LEAST_CAPACITY : wanted + wanted / 2;
    void *fresh = rtk_allocate(allocator, grown, item_size);
    if (fresh == NULL) {
        return false;
    }
    void *old = NULL;
    memcpy(&old, items, sizeof old);
    if (old != NULL) {
        copy_unless_zero(fresh, old, *capacity * item_size);
    }
    rtk_release(allocator, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

void rtk_array_shift(void *items, uint32_t *count, uint32_t removed, size_t item_size) {
    if (removed > 0) {
        *count -= removed;
        memmove(items, (uint8_t *)items + removed * item_size, *count * item_size);
    }
}
