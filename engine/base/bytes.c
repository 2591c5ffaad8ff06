#include "engine/base/bytes.h"

#include "engine/base/memory.h"

enum {
    LEAST_CAPACITY = 64
};

void rtk_writer_grow(byte_writer *out, size_t written) {
    bool has_gap = written > out->capacity; /* an earlier write found no memory */
    if (has_gap || out->size > SIZE_MAX / 2) {
        return;
    }
    size_t usual = LEAST_CAPACITY + out->capacity + out->capacity / 2;
    size_t capacity = out->size > usual ? out->size : usual;
    uint8_t *bytes = rtk_allocate(out->allocator, capacity, 1);
    if (bytes == NULL) {
        return;
    }
    if (written > 0) {
        memcpy(bytes, out->bytes, written);
    }
    rtk_release(out->allocator, out->bytes);
    out->bytes = bytes;
    out->capacity = capacity;
}
