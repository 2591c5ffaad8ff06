#include "engine/state/pool.h"

#include <string.h>

#include "fixed/arith.h"

/* AddressSanitizer sees only whole chunks, unless it is told which of their bytes are in use. */
#if defined(SANITIZED)
#include <sanitizer/asan_interface.h>
#define forbid(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define allow(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define forbid(memory, size) ((void)0)
#define allow(memory, size) ((void)0)
#endif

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

static uint8_t *add_chunk(shelf *from, const rtk_allocator *allocator, size_t size) {
    if (!array_reserve(allocator, &from->chunks, from->chunks.count + 1)) {
        return NULL;
    }
    uint8_t *chunk = rtk_allocate(allocator, size, 1);
    if (chunk != NULL) {
        array_append(&from->chunks, ((pool_chunk){chunk, size}));
        forbid(chunk, size);
    }
    return chunk;
}

static void *cut(shelf *from, const rtk_allocator *allocator, size_t size) {
    if (size > CHUNK_SIZE / 4) {
        return add_chunk(from, allocator, size);
    }
    if (size > from->uncut_size) {
        uint8_t *chunk = add_chunk(from, allocator, CHUNK_SIZE);
        if (chunk == NULL) {
            return NULL;
        }
        from->uncut = chunk;
        from->uncut_size = CHUNK_SIZE;
    }
    uint8_t *memory = from->uncut;
    from->uncut += size;
    from->uncut_size -= size;
    return memory;
}

bool rtk_pool_create(pool *blocks, const rtk_allocator *allocator, uint32_t shelves) {
    blocks->shelves = rtk_allocate(allocator, shelves, sizeof(shelf));
    blocks->shelf_count = blocks->shelves != NULL ? shelves : 0;
    return blocks->shelves != NULL;
}

void *rtk_pool_take_from(pool *blocks, uint32_t shelf_index, const rtk_allocator *allocator,
                         size_t size) {
    if (size > LARGEST_BLOCK - sizeof(block_header)) {
        return NULL;
    }
    shelf *from = &blocks->shelves[shelf_index];
    uint32_t size_class = class_of(size + sizeof(block_header));
    block_header *header = from->spare[size_class];
    if (header != NULL) {
        allow(header + 1, sizeof(void *));
        memcpy(&from->spare[size_class], header + 1, sizeof(void *));
        prefetch(from->spare[size_class], (size_t)min64(size_class + 1, FINE_CLASSES));
    } else {
        header = cut(from, allocator, size_of_class(size_class));
    }
    if (header == NULL) {
        return NULL;
    }
    allow(header, sizeof *header + size);
    *header = (block_header){(uint32_t)size, (uint16_t)size_class, (uint16_t)shelf_index};
    return header + 1;
}

void rtk_pool_give(pool *blocks, void *block) {
    if (block != NULL) {
        block_header *header = (block_header *)block - 1;
        void **spare = &blocks->shelves[header->shelf].spare[header->size_class];
        memcpy(block, spare, sizeof *spare);
        *spare = header;
        forbid(header, size_of_class(header->size_class));
    }
}

void rtk_pool_release(pool *blocks, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < blocks->shelf_count; i++) {
        const shelf *from = &blocks->shelves[i];
        for (uint32_t chunk = 0; chunk < from->chunks.count; chunk++) {
            allow(from->chunks.items[chunk].bytes, from->chunks.items[chunk].size);
            rtk_release(allocator, from->chunks.items[chunk].bytes);
        }
        rtk_release(allocator, from->chunks.items);
    }
    rtk_release(allocator, blocks->shelves);
}
