/* A heap that can be put back as it was. The library keeps everything in its allocator's blocks, so
 * this takes a host or a client back to the middle of a match, far faster than playing it again. */
#ifndef RETICK_TESTS_HEAP_H
#define RETICK_TESTS_HEAP_H

#include <stdint.h>

#include <retick/allocator.h>

enum {
    HEAP_BLOCKS = 1024
};

typedef struct marked_block {
    void *block;
    void *copy;
    size_t size;
} marked_block;

/* All zero is an empty one. What it holds at the mark is never given back to the system. */
typedef struct heap {
    struct block_header *newest; /* of the blocks in use */
    size_t bytes, peak_bytes;
    marked_block marked[HEAP_BLOCKS];
    uint32_t marked_count;
} heap;

rtk_allocator heap_allocator(heap *memory);

/* Remembers every block that is in use. Call it once. */
void heap_mark(heap *memory);

/* Brings those blocks back into an empty heap, each at its address and with its contents. */
void heap_revive(heap *memory);

#endif
