/* XXH3 of bytes that are produced piece by piece, by the same code that writes them to memory. */
#ifndef RETICK_ENGINE_DIGEST_H
#define RETICK_ENGINE_DIGEST_H

#include "engine/base/bytes.h"

/* Where an encoder's bytes go: to a writer, or through its buffer into a digest. */
typedef struct sink {
    byte_writer out;
    struct digest_stream *stream; /* null for a plain writer */
} sink;

typedef void byte_producer(sink *to, const void *context);

/* XXH3, 64 bits, with no seed. */
uint64_t rtk_checksum(const void *bytes, size_t size);

/* rtk_checksum() of all that `produce` writes. Needs no memory. */
uint64_t rtk_digest(byte_producer *produce, const void *context);

/* Empties a digest's buffer into its stream, followed by `bytes`. */
void rtk_digest_spill(sink *to, const void *bytes, size_t size);

static inline sink sink_of(void *bytes, size_t capacity) {
    return (sink){writer_of(bytes, capacity), NULL};
}

static inline void sink_bytes(sink *to, const void *bytes, size_t size) {
    if (to->stream != NULL && size > to->out.capacity - to->out.size) {
        rtk_digest_spill(to, bytes, size);
    } else {
        write_bytes(&to->out, bytes, size);
    }
}

static inline void sink_little(sink *to, uint64_t value, size_t width) {
    uint8_t bytes[sizeof value];
    store_little(bytes, value, width);
    sink_bytes(to, bytes, width);
}

#endif
