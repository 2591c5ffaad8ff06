#include "engine/base/file.h"

#include <errno.h>
#include <stdio.h>

enum {
    CHUNK = 64 * 1024
};

static rtk_status read_chunks(FILE *file, worth_reading *goes_on, const rtk_allocator *allocator,
                              byte_array *bytes) {
    size_t got = 0;
    do {
        if (bytes->count > UINT32_MAX - CHUNK ||
            !array_reserve(allocator, bytes, (size_t)bytes->count + CHUNK)) {
            return RTK_NO_MEMORY;
        }
        got = fread(bytes->items + bytes->count, 1, CHUNK, file);
        bytes->count += (uint32_t)got;
    } while (got == CHUNK && goes_on(bytes->items, bytes->count));
    return ferror(file) ? RTK_IO_FAILED : RTK_OK;
}

rtk_status rtk_read_file(const char *path, worth_reading *goes_on, const rtk_allocator *allocator,
                         byte_array *bytes) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return RTK_IO_FAILED;
    }
    rtk_status status = read_chunks(file, goes_on, allocator, bytes);
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return status;
}
