/* Gets changed bytes of a baked file past the checks of its length and its hash. */
#ifndef RETICK_TESTS_SEAL_H
#define RETICK_TESTS_SEAL_H

#include "engine/shape/baked_file.h"

/* Fills in the size and the name, in at least BAKED_HEADER_SIZE bytes of any content. */
static inline void seal_baked(uint8_t *file, size_t size) {
    byte_writer out = writer_of(file + BAKED_SIZE_AT, BAKED_HEADER_SIZE - BAKED_SIZE_AT);
    write_u32(&out, (uint32_t)(size - BAKED_HEADER_SIZE));
    write_name(&out, rtk_name_content(file + BAKED_HEADER_SIZE, size - BAKED_HEADER_SIZE));
}

#endif
