/* The frame around a geometry's content, in a file of its own or within another.
 *
 *     0  magic       8
 *     8  format      4
 *    12  size        4   of the content
 *    16  name       16   the low half first
 *    32  content
 */
#ifndef RETICK_ENGINE_SHAPE_BAKED_FILE_H
#define RETICK_ENGINE_SHAPE_BAKED_FILE_H

#include "engine/shape/baked.h"

#define BAKED_MAGIC "\x89RTKB\r\n\x1a"

enum {
    BAKED_FORMAT_AT = 8,
    BAKED_SIZE_AT = 12,
    BAKED_NAME_AT = 16,
    BAKED_HEADER_SIZE = 32,
    CONTENT_NAME_SIZE = 16,
};

/* Null for a kind that is not baked. */
const baked_type *rtk_baked_type(uint32_t kind);

rtk_content_name rtk_name_content(const uint8_t *content, size_t size);

void rtk_write_content(const rtk_baked *baked, byte_writer *out);
void rtk_write_baked(const rtk_baked *baked, byte_writer *out);

/* Checks the header, the length and the hash, but not the content. */
rtk_status rtk_baked_inspect(const uint8_t *data, size_t size, rtk_content_name *name,
                             rtk_error *error);

static inline void write_name(byte_writer *out, rtk_content_name name) {
    write_u64(out, name.low);
    write_u64(out, name.high);
}

static inline rtk_content_name read_name(byte_reader *in) {
    uint64_t low = read_u64(in);
    return (rtk_content_name){low, read_u64(in)};
}

#endif
