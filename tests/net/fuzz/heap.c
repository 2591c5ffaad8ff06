#include "tests/net/fuzz/heap.h"

#include <string.h>

#include "fixed/arith.h"
#include "tests/support/fuzz.h"

#if defined(SANITIZED)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

/* Apart from its block, so that a sanitizer still guards both ends of that. */
typedef struct block_header {
    struct block_header *older;
    void *block;
    size_t size;
    bool marked;
} block_header;

static void *adopt(heap *memory, void *block, size_t size, bool marked) {
    block_header *header = malloc(sizeof *header);
    require(header != NULL && block != NULL);
    *header = (block_header){memory->newest, block, size, marked};
    memory->newest = header;
    memory->bytes += size;
    if (memory->bytes > memory->peak_bytes) {
        memory->peak_bytes = memory->bytes;
    }
    return block;
}

static void *allocate(void *user, size_t size) {
    return adopt(user, malloc(size), size, false);
}

static void release(void *user, void *block) {
    heap *memory = user;
    block_header **link = &memory->newest;
    while (*link != NULL && (*link)->block != block) {
        link = &(*link)->older;
    }
    block_header *header = *link;
    require(header != NULL);
    *link = header->older;
    memory->bytes -= header->size;
    if (header->marked) {
        ASAN_POISON_MEMORY_REGION(block, header->size);
    } else {
        free(block);
    }
    free(header);
}

rtk_allocator heap_allocator(heap *memory) {
    return (rtk_allocator){allocate, release, memory};
}

void heap_mark(heap *memory) {
    for (block_header *header = memory->newest; header != NULL; header = header->older) {
        void *copy = malloc(header->size);
        require(copy != NULL && memory->marked_count < HEAP_BLOCKS);
        ASAN_UNPOISON_MEMORY_REGION(header->block, header->size); /* a pool forbids its gaps */
        memcpy(copy, header->block, header->size);
        memory->marked[memory->marked_count++] = (marked_block){header->block, copy, header->size};
        header->marked = true;
    }
}

void heap_revive(heap *memory) {
    require(memory->newest == NULL);
    memory->peak_bytes = 0;
    for (uint32_t i = 0; i < memory->marked_count; i++) {
        const marked_block *kept = &memory->marked[i];
        ASAN_UNPOISON_MEMORY_REGION(kept->block, kept->size);
        memcpy(adopt(memory, kept->block, kept->size, true), kept->copy, kept->size);
    }
}
