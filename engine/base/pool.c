#include "engine/base/pool.h"

#include <string.h>

#include "fixed/arith.h"

/* AddressSanitizer sees only whole pages, unless it is told which of their bytes are in use. */
#if defined(SANITIZED)
#include <sanitizer/asan_interface.h>
#define forbid(memory, size) ASAN_POISON_MEMORY_REGION(memory, size)
#define allow(memory, size) ASAN_UNPOISON_MEMORY_REGION(memory, size)
#else
#define forbid(memory, size) ((void)0)
#define allow(memory, size) ((void)0)
#endif

/* Sizes rise in steps of GRAIN up to FINE_LIMIT. Then they double, and each has a page to itself.
 */
enum {
    GRAIN = 16,
    FINE_CLASSES = 128,
    FINE_LIMIT = GRAIN * FINE_CLASSES,
    LARGEST_BLOCK = 1 << 30,
    USUAL_LINES = 7, /* of the cache, in a block */

    /* Not a power of two, or the pages' first blocks would crowd into a few sets of the cache. */
    PAGE_ROOM = 15 * 1024 + 5 * CACHE_LINE,
};

struct pool_page {
    pool_page *next; /* in `open` or `empty` */
    pool_page *previous;
    pool_page *older;
    block_header *spare; /* a list, linked through the blocks' first bytes */
    uint32_t block_size;
    uint16_t capacity;
    uint16_t used;
    uint16_t size_class;
    uint16_t shelf;
    uint64_t room[];
};

static uint32_t class_of(size_t size) {
    if (size <= FINE_LIMIT) {
        return (uint32_t)((size - 1) / GRAIN);
    }
    return FINE_CLASSES - 1 + (uint32_t)bit_length((size - 1) / FINE_LIMIT);
}

static uint32_t size_of_class(uint32_t size_class) {
    if (size_class < FINE_CLASSES) {
        return (size_class + 1) * GRAIN;
    }
    return (uint32_t)FINE_LIMIT << (size_class + 1 - FINE_CLASSES);
}

static uint32_t room_for_class(uint32_t size_class) {
    return size_class < FINE_CLASSES ? PAGE_ROOM : size_of_class(size_class);
}

static void link_page(pool_page **list, pool_page *linked) {
    linked->next = *list;
    linked->previous = NULL;
    if (*list != NULL) {
        (*list)->previous = linked;
    }
    *list = linked;
}

static void unlink_page(pool_page **list, const pool_page *linked) {
    *(linked->previous != NULL ? &linked->previous->next : list) = linked->next;
    if (linked->next != NULL) {
        linked->next->previous = linked->previous;
    }
}

static pool_page *find_empty_page(shelf *from, const rtk_allocator *allocator,
                                  uint32_t size_class) {
    pool_page *found = from->empty;
    if (found != NULL && size_class < FINE_CLASSES) {
        from->empty = found->next;
        return found;
    }
    found = rtk_allocate(allocator, 1, sizeof(pool_page) + room_for_class(size_class));
    if (found != NULL) {
        found->older = from->newest;
        from->newest = found;
        forbid(found->room, room_for_class(size_class));
    }
    return found;
}

static pool_page *open_page(pool *blocks, uint32_t shelf_index, const rtk_allocator *allocator,
                            uint32_t size_class) {
    shelf *from = &blocks->shelves[shelf_index];
    pool_page *opened = find_empty_page(from, allocator, size_class);
    if (opened != NULL) {
        opened->spare = NULL;
        opened->block_size = size_of_class(size_class);
        opened->capacity = (uint16_t)(room_for_class(size_class) / opened->block_size);
        opened->size_class = (uint16_t)size_class;
        opened->shelf = (uint16_t)shelf_index;
        link_page(&from->open[size_class], opened);
    }
    return opened;
}

/* While no block is spare, the used ones are the page's first. */
static block_header *next_block(pool_page *of) {
    void *uncut = (uint8_t *)of->room + (size_t)of->used * of->block_size;
    return of->spare != NULL ? of->spare : uncut;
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
    uint32_t size_class = class_of(size + sizeof(block_header));
    pool_page **open = &blocks->shelves[shelf_index].open[size_class];
    pool_page *from = *open != NULL ? *open : open_page(blocks, shelf_index, allocator, size_class);
    if (from == NULL) {
        return NULL;
    }
    block_header *header = next_block(from);
    if (from->spare != NULL) {
        allow(header + 1, sizeof(void *));
        memcpy(&from->spare, header + 1, sizeof(void *));
        prefetch_block(from->spare, USUAL_LINES);
    }
    if (++from->used == from->capacity) {
        unlink_page(open, from);
    }
    allow(header, sizeof *header + size);
    *header = (block_header){(uint32_t)size, (uint16_t)((uint8_t *)header - (uint8_t *)from), 0};
    return header + 1;
}

bool rtk_pool_share(void *block) {
    block_header *header = (block_header *)block - 1;
    if (header->sharers == UINT16_MAX) {
        return false;
    }
    header->sharers++;
    return true;
}

void rtk_pool_give(pool *blocks, void *block) {
    if (block == NULL) {
        return;
    }
    block_header *header = (block_header *)block - 1;
    if (header->sharers > 0) {
        header->sharers--;
        return;
    }
    pool_page *to = (void *)((uint8_t *)header - header->offset);
    shelf *home = &blocks->shelves[to->shelf];
    allow(block, sizeof(void *));
    memcpy(block, &to->spare, sizeof(void *));
    to->spare = header;
    forbid(header, to->block_size);
    if (to->used-- == to->capacity) {
        link_page(&home->open[to->size_class], to);
    }
    if (to->used == 0 && to->size_class < FINE_CLASSES) {
        unlink_page(&home->open[to->size_class], to);
        to->next = home->empty;
        home->empty = to;
    }
}

void rtk_pool_release(pool *blocks, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < blocks->shelf_count; i++) {
        shelf *from = &blocks->shelves[i];
        while (from->newest != NULL) {
            pool_page *released = from->newest;
            from->newest = released->older;
            allow(released->room, room_for_class(released->size_class));
            rtk_release(allocator, released);
        }
    }
    rtk_release(allocator, blocks->shelves);
}
