#include "engine/snapshot/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Almost every record fits, and is then hashed in one call, which is far quicker than a stream. */
enum {
    BUFFER_SIZE = 4096
};

struct digest_stream {
    XXH3_state_t state;
    bool started;
};

uint64_t rtk_checksum(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

void rtk_digest_spill(sink *to, const void *bytes, size_t size) {
    XXH3_state_t *state = &to->stream->state;
    if (!to->stream->started) {
        XXH3_INITSTATE(state);
        XXH3_64bits_reset(state);
        to->stream->started = true;
    }
    XXH3_64bits_update(state, to->out.bytes, to->out.size);
    XXH3_64bits_update(state, bytes, size);
    to->out.size = 0;
}

uint64_t rtk_digest(byte_producer *produce, const void *context) {
    uint8_t buffer[BUFFER_SIZE];
    struct digest_stream stream;
    stream.started = false;
    sink to = {writer_of(buffer, sizeof buffer), &stream};
    produce(&to, context);
    if (!stream.started) {
        return rtk_checksum(buffer, to.out.size);
    }
    XXH3_64bits_update(&stream.state, buffer, to.out.size);
    return XXH3_64bits_digest(&stream.state);
}
