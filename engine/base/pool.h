/* Blocks for record versions. A page holds blocks of one size, and once it is empty serves any
 * other, so a steady world allocates nothing and a changing one strands little. */
#ifndef RETICK_ENGINE_BASE_POOL_H
#define RETICK_ENGINE_BASE_POOL_H

#include <string.h>

#include "engine/base/memory.h"

enum {
    POOL_CLASSES = 160
};

typedef struct block_header {
    uint32_t size;
    uint16_t offset;  /* from the start of its page */
    uint16_t sharers; /* its owners, beyond the first */
} block_header;

typedef struct pool_page pool_page;

/* Each thread takes from a shelf of its own, and a block goes back to where it came from. */
typedef struct shelf {
    pool_page *open[POOL_CLASSES]; /* lists of the pages that have room */
    pool_page *empty;
    pool_page *newest; /* the list of them all */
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

/* Adds an owner to a block that will not change. False if it has too many. */
bool rtk_pool_share(void *block);

/* A shared block lasts until each owner has given it. Null is allowed. */
void rtk_pool_give(pool *blocks, void *block);

void rtk_pool_release(pool *blocks, const rtk_allocator *allocator);

/* The size that was asked for; 0 for null. */
static inline uint32_t block_size(const void *block) {
    return block == NULL ? 0 : ((const block_header *)block - 1)->size;
}

static inline bool blocks_are_equal(const void *a, const void *b) {
    return a == b ||
           (a != NULL && block_size(a) == block_size(b) && memcmp(a, b, block_size(a)) == 0);
}

/* Null is skipped: to prefetch an address that is not mapped walks the page tables every time. */
static inline void prefetch_block(const void *block, size_t lines) {
    if (block != NULL) {
        prefetch(block, lines);
    }
}

static inline void prefetch_header(const void *block) {
    if (block != NULL) {
        prefetch((const block_header *)block - 1, 1);
    }
}

#endif
