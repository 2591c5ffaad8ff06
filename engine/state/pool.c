#include "engine/state/pool.h"

#include <string.h>

#include "fixed/arith.h"

/* Sizes rise in steps of GRAIN up to FINE_LIMIT, and then double. */
enum {
    GRAIN = 64,
    FINE_CLASSES = 32,
    FINE_LIMIT = GRAIN * FINE_CLASSES,
    CHUNK_SIZE = 64 * 1024,
    LARGEST_BLOCK = 1 << 30,
};

static uint32_t class_of(size_t size) {
    if (size <= FINE_LIMIT) {
        return (uint32_t)((size - 1) / GRAIN);
    }
    return FINE_CLASSES - 1 + (uint32_t)bit_length((size - 1) / FINE_LIMIT);
}

static size_t size_of_class(uint32_t size_class) {
    if (size_class < FINE_CLASSES) {
        return ((size_t)size_class + 1) * GRAIN;
    }
    return (size_t)FINE_LIMIT << (size_class + 1 - FINE_CLASSES);
}

static uint8_t *add_chunk(pool *blocks, const rtk_allocator *allocator, size_t size) {
    if (!array_reserve(allocator, &blocks->chunks, blocks->chunks.count + 1)) {
        return NULL;
    }
    uint8_t *chunk = rtk_allocate(allocator, size, 1);
    if (chunk != NULL) {
        array_append(&blocks->chunks, chunk);
    }
    return chunk;
}

static void *cut(pool *blocks, const rtk_allocator *allocator, size_t size) {
    if (size > CHUNK_SIZE / 4) {
        return add_chunk(blocks, allocator, size);
    }
    if (size > blocks->uncut_size) {
        uint8_t *chunk = add_chunk(blocks, allocator, CHUNK_SIZE);
        if (chunk == NULL) {
            return NULL;
        }
        blocks->uncut = chunk;
        blocks->uncut_size = CHUNK_SIZE;
    }
    uint8_t *memory = blocks->uncut;
    blocks->uncut += size;
    blocks->uncut_size -= size;
    return memory;
}

void *rtk_pool_take(pool *blocks, const rtk_allocator *allocator, size_t size) {
    if (size > LARGEST_BLOCK - sizeof(block_header)) {
        return NULL;
    }
    uint32_t size_class = class_of(size + sizeof(block_header));
    block_header *header = blocks->spare[size_class];
    if (header != NULL) {
        memcpy(&blocks->spare[size_class], header + 1, sizeof(void *));
    } else {
        header = cut(blocks, allocator, size_of_class(size_class));
    }
    if (header == NULL) {
        return NULL;
    }
    *header = (block_header){(uint32_t)size, size_class};
    return header + 1;
}

void rtk_pool_give(pool *blocks, void *block) {
    if (block != NULL) {
        block_header *header = (block_header *)block - 1;
        memcpy(block, &blocks->spare[header->size_class], sizeof(void *));
        blocks->spare[header->size_class] = header;
    }
}

void rtk_pool_release(pool *blocks, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < blocks->chunks.count; i++) {
        rtk_release(allocator, blocks->chunks.items[i]);
    }
    rtk_release(allocator, blocks->chunks.items);
}
