/* What recordings add to engine/snapshot/bytes.h: output that grows, and numbers and strings of
 * varying length. */
#ifndef RETICK_ROLLBACK_STREAM_H
#define RETICK_ROLLBACK_STREAM_H

#include "engine/base/file.h"
#include "engine/snapshot/bytes.h"

enum {
    VARINT_MORE = 0x80,
    VARINT_BITS = 7,
};

/* Seven bits a byte, the lowest first. */
static inline uint64_t read_varint(byte_reader *in) {
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64; shift += VARINT_BITS) {
        uint8_t byte = read_u8(in);
        value |= (uint64_t)(byte % VARINT_MORE) << shift;
        if (byte < VARINT_MORE) {
            return value;
        }
    }
    in->failed = true;
    return 0;
}

/* Bytes that follow their own count. */
static inline byte_reader read_sized(byte_reader *in) {
    uint64_t size = read_varint(in);
    in->failed = in->failed || size > reader_left(in);
    const uint8_t *bytes = read_span(in, (size_t)size);
    return reader_of(bytes, bytes != NULL ? (size_t)size : 0);
}

/* Bytes that grow. Running out of memory is remembered, so a writer looks once at the end. */
typedef struct byte_stream {
    const rtk_allocator *allocator;
    byte_array bytes;
    bool failed;
} byte_stream;

/* Claims `size` more bytes. Null if there is no room, or `size` is 0. */
static inline uint8_t *put_span(byte_stream *out, size_t size) {
    size_t start = out->bytes.count;
    out->failed = out->failed || size > UINT32_MAX - start ||
                  !array_reserve(out->allocator, &out->bytes, start + size);
    if (out->failed || size == 0) {
        return NULL;
    }
    out->bytes.count += (uint32_t)size;
    return out->bytes.items + start;
}

/* A writer for the next `size` bytes. With no room for them, it writes nothing. */
static inline byte_writer claim(byte_stream *out, size_t size) {
    return writer_of(put_span(out, size), size);
}

static inline void put_bytes(byte_stream *out, const void *bytes, size_t size) {
    byte_writer room = claim(out, size);
    write_bytes(&room, bytes, size);
}

static inline void put_little(byte_stream *out, uint64_t value, size_t width) {
    byte_writer room = claim(out, width);
    write_little(&room, value, width);
}

static inline void put_u8(byte_stream *out, uint8_t value) {
    put_little(out, value, sizeof value);
}

static inline void put_u64(byte_stream *out, uint64_t value) {
    put_little(out, value, sizeof value);
}

static inline void put_varint(byte_stream *out, uint64_t value) {
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        put_u8(out, (uint8_t)(value | VARINT_MORE));
    }
    put_u8(out, (uint8_t)value);
}

static inline void put_sized(byte_stream *out, const void *bytes, size_t size) {
    put_varint(out, size);
    put_bytes(out, bytes, size);
}

#endif
