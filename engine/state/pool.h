/* Blocks for record versions. Freed blocks are kept by size, so a steady world allocates nothing.
 */
#ifndef RETICK_ENGINE_POOL_H
#define RETICK_ENGINE_POOL_H

#include "engine/state/memory.h"

enum {
    POOL_CLASSES = 64
};

typedef struct block_header {
    uint32_t size;
    uint16_t size_class;
    uint16_t shelf;
} block_header;

typedef struct pool_chunk {
    uint8_t *bytes;
    size_t size;
} pool_chunk;

/* Each thread takes from a shelf of its own, and a block goes back to where it came from. */
typedef struct shelf {
    void *spare[POOL_CLASSES]; /* lists, linked through the blocks' first bytes */
    ARRAY(pool_chunk) chunks;
    uint8_t *uncut; /* the rest of the newest chunk */
    size_t uncut_size;
} shelf;

typedef struct pool {
    shelf *shelves;
    uint32_t shelf_count;
} pool;

/* False if memory runs out. */
bool rtk_pool_create(pool *blocks, const rtk_allocator *allocator, uint32_t shelves);

/* An uninitialised block, aligned to 8, or null. */
void *rtk_pool_take_from(pool *blocks, uint32_t shelf_index, const rtk_allocator *allocator,
                         size_t size);

static inline void *rtk_pool_take(pool *blocks, const rtk_allocator *allocator, size_t size) {
    return rtk_pool_take_from(blocks, 0, allocator, size);
}

/* Null is allowed. */
void rtk_pool_give(pool *blocks, void *block);

void rtk_pool_release(pool *blocks, const rtk_allocator *allocator);

/* The size that was asked for; 0 for null. */
static inline uint32_t block_size(const void *block) {
    return block == NULL ? 0 : ((const block_header *)block - 1)->size;
}

#endif
