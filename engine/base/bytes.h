/* The library's one reader and writer of bytes. Numbers are little-endian.
 *
 * Running past the end, or out of memory, is remembered rather than returned. So a caller reads or
 * writes a whole structure, and then looks once. */
#ifndef RETICK_ENGINE_BASE_BYTES_H
#define RETICK_ENGINE_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <retick/allocator.h>

/* A varint (LEB128) takes seven bits a byte, the lowest first. */
enum {
    VARINT_BITS = 7,
    VARINT_MORE = 0x80, /* set in all bytes but the last */
};

/* Compilers fold this to a constant. */
static inline bool host_is_little_endian(void) {
    const uint16_t one = 1;
    uint8_t first = 0;
    memcpy(&first, &one, 1);
    return first == 1;
}

/* A number of 1 to 8 bytes, with no check of bounds. */
static inline uint64_t load_little(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    if (host_is_little_endian()) {
        memcpy(&value, bytes, width);
        return value;
    }
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static inline void store_little(uint8_t *bytes, uint64_t value, size_t width) {
    if (host_is_little_endian()) {
        memcpy(bytes, &value, width);
        return;
    }
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

typedef struct byte_reader {
    const uint8_t *bytes;
    size_t size;
    size_t position;
    bool failed; /* a read did not fit; it and all later ones give zero */
} byte_reader;

static inline byte_reader reader_of(const void *bytes, size_t size) {
    return (byte_reader){bytes, size, 0, false};
}

static inline size_t reader_left(const byte_reader *in) {
    return in->size - in->position;
}

/* Every read fitted, and nothing is left. */
static inline bool reader_finished(const byte_reader *in) {
    return !in->failed && reader_left(in) == 0;
}

/* Passes over `size` bytes and returns where they are, or null if there are too few. */
static inline const uint8_t *read_span(byte_reader *in, size_t size) {
    if (in->failed || size > reader_left(in)) {
        in->failed = true;
        return NULL;
    }
    in->position += size;
    return in->bytes == NULL ? NULL : in->bytes + (in->position - size);
}

static inline void read_bytes(byte_reader *in, void *bytes, size_t size) {
    const uint8_t *span = read_span(in, size);
    if (span != NULL && size > 0) {
        memcpy(bytes, span, size);
    } else if (size > 0) {
        memset(bytes, 0, size);
    }
}

static inline uint64_t read_little(byte_reader *in, size_t width) {
    const uint8_t *span = read_span(in, width);
    return span != NULL ? load_little(span, width) : 0;
}

static inline uint8_t read_u8(byte_reader *in) {
    return (uint8_t)read_little(in, sizeof(uint8_t));
}

static inline uint16_t read_u16(byte_reader *in) {
    return (uint16_t)read_little(in, sizeof(uint16_t));
}

static inline uint32_t read_u32(byte_reader *in) {
    return (uint32_t)read_little(in, sizeof(uint32_t));
}

static inline uint64_t read_u64(byte_reader *in) {
    return read_little(in, sizeof(uint64_t));
}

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

/* Bytes that follow their count, which is a varint. */
static inline byte_reader read_sized(byte_reader *in) {
    uint64_t size = read_varint(in);
    in->failed = in->failed || size > reader_left(in);
    const uint8_t *bytes = read_span(in, (size_t)size);
    return reader_of(bytes, bytes != NULL ? (size_t)size : 0);
}

/* It goes on counting past its capacity, so one with no bytes measures. Set `size` to 0 to start
 * again. */
typedef struct byte_writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;                    /* of all that was to be written */
    const rtk_allocator *allocator; /* null if the capacity is fixed */
} byte_writer;

static inline byte_writer writer_of(void *bytes, size_t capacity) {
    return (byte_writer){.bytes = bytes, .capacity = capacity};
}

/* A writer that allocates as it goes. Release its `bytes` in the end. */
static inline byte_writer growing_writer(const rtk_allocator *allocator) {
    return (byte_writer){.allocator = allocator};
}

/* Makes room for `out->size` bytes if it can, keeping the first `written`. Use write_span(). */
void rtk_writer_grow(byte_writer *out, size_t written);

static inline bool writer_fits(const byte_writer *out) {
    return out->size <= out->capacity;
}

/* Claims `size` bytes and returns where they are, or null if they do not fit. */
static inline uint8_t *write_span(byte_writer *out, size_t size) {
    size_t start = out->size;
    out->size = size > SIZE_MAX - start ? SIZE_MAX : start + size;
    if (!writer_fits(out) && out->allocator != NULL) {
        rtk_writer_grow(out, start);
    }
    return out->bytes != NULL && writer_fits(out) ? out->bytes + start : NULL;
}

static inline void write_bytes(byte_writer *out, const void *bytes, size_t size) {
    uint8_t *span = write_span(out, size);
    if (span != NULL && size > 0) {
        memcpy(span, bytes, size);
    }
}

static inline void write_little(byte_writer *out, uint64_t value, size_t width) {
    uint8_t *span = write_span(out, width);
    if (span != NULL) {
        store_little(span, value, width);
    }
}

static inline void write_u8(byte_writer *out, uint8_t value) {
    write_little(out, value, sizeof value);
}

static inline void write_u16(byte_writer *out, uint16_t value) {
    write_little(out, value, sizeof value);
}

static inline void write_u32(byte_writer *out, uint32_t value) {
    write_little(out, value, sizeof value);
}

static inline void write_u64(byte_writer *out, uint64_t value) {
    write_little(out, value, sizeof value);
}

static inline void write_varint(byte_writer *out, uint64_t value) {
    for (; value >= VARINT_MORE; value >>= VARINT_BITS) {
        write_u8(out, (uint8_t)(value | VARINT_MORE));
    }
    write_u8(out, (uint8_t)value);
}

static inline void write_sized(byte_writer *out, const void *bytes, size_t size) {
    write_varint(out, size);
    write_bytes(out, bytes, size);
}

#endif
