#include "tests/support/meter.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 16, /* keeps malloc's alignment */
    RUBBISH = 0xA5,   /* in new memory, so that nothing can rely on zeros */
};

static void *allocate(void *user, size_t size) {
    meter *memory = user;
    uint8_t *block = ++memory->calls != memory->fail_at ? malloc(HEADER_SIZE + size) : NULL;
    if (block == NULL) {
        memory->failures++;
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    memory->bytes += size;
    if (memory->bytes > memory->peak_bytes) {
        memory->peak_bytes = memory->bytes;
    }
    return memset(block + HEADER_SIZE, RUBBISH, size);
}

static void release(void *user, void *given) {
    meter *memory = user;
    uint8_t *block = (uint8_t *)given - HEADER_SIZE;
    size_t size = 0;
    memcpy(&size, block, sizeof size);
    memory->bytes -= size;
    free(block);
}

rtk_allocator metered_allocator(meter *memory) {
    return (rtk_allocator){allocate, release, memory};
}
