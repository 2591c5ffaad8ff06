/* Gives the bundler a packet. It must send the same chunks, in order, in packets that fit. */
#include <string.h>

#include "net/webrtc/bundler.h"
#include "tests/support/fuzz.h"

typedef struct original {
    const uint8_t *packet;
    size_t size, sent;
} original;

static size_t size_of_chunk(const uint8_t *chunk) {
    return ((size_t)(chunk[2] << 8 | chunk[3]) + 3) & ~(size_t)3;
}

static void check_bundle(void *self, const uint8_t *packet, size_t size) {
    original *source = self;
    size_t chunks_size = size - SCTP_HEADER_SIZE;
    require(size > SCTP_HEADER_SIZE && source->sent + chunks_size <= source->size);
    require(size <= BUNDLE_SIZE || chunks_size == size_of_chunk(packet + SCTP_HEADER_SIZE));
    require(memcmp(packet + SCTP_HEADER_SIZE, source->packet + source->sent, chunks_size) == 0);
    source->sent += chunks_size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    original source = {data, size < LARGEST_PACKET ? size : LARGEST_PACKET, SCTP_HEADER_SIZE};
    bundler out = {.send = check_bundle, .self = &source};
    rtk_bundler_add(&out, data, source.size);
    rtk_bundler_finish(&out);
    return 0;
}
