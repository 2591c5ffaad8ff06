/* What the writer and the reader of recordings share. docs/formats.md describes the bytes.
 *
 *     recording = magic, format, START, cut KEYFRAME, (FRAMES | KEYFRAME)..., END
 *     block     = kind, size, guard, payload, checksum */
#ifndef RETICK_ROLLBACK_FORMAT_H
#define RETICK_ROLLBACK_FORMAT_H

#include "engine/snapshot/digest.h"
#include "rollback/checkpoint.h"

#define RECORDING_MAGIC "\x89RTKR\r\n\x1A"

enum {
    RECORDING_MAGIC_SIZE = 8,
    BLOCK_GUARDED_SIZE = 5, /* the kind and the size */
    BLOCK_HEADER_SIZE = 9,
    MAX_BLOCK_FRAMES = 4096,
    VARINT_MORE = 0x80,
    VARINT_BITS = 7,
};

typedef enum block_kind {
    BLOCK_START = 1,
    BLOCK_KEYFRAME,
    BLOCK_FRAMES,
    BLOCK_END
} block_kind;

/* How a keyframe follows from what came before it. */
typedef enum keyframe_cut {
    NO_CUT,
    CUT_TO_RESTORED,
    CUT_TO_NEW_LEVEL
} keyframe_cut;

enum {
    RECORDING_PLAYABLE = 1,
    RECORDING_DIGESTS = 2,
};

/* What follows the first byte of a frame's inputs. */
enum {
    HAS_SEATS = 1,
    HAS_INPUTS = 2,
    HAS_COMMANDS = 4,
};

static inline uint32_t block_guard(const uint8_t *header) {
    return (uint32_t)rtk_checksum(header, BLOCK_GUARDED_SIZE);
}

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

static inline void put_bytes(byte_stream *out, const void *bytes, size_t size) {
    uint8_t *span = put_span(out, size);
    if (span != NULL) {
        memcpy(span, bytes, size);
    }
}

static inline void put_little(byte_stream *out, uint64_t value, size_t width) {
    uint8_t *span = put_span(out, width);
    if (span != NULL) {
        store_little(span, value, width);
    }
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
