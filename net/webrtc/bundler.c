#define _DEFAULT_SOURCE
#include "net/webrtc/bundler.h"

#include <string.h>

#include <glib.h>
#include <usrsctp.h>

enum {
    CHECKSUM_OFFSET = 8, /* after the ports and the verification tag */
    CHUNK_HEADER_SIZE = 4,
    CHUNK_DATA = 0,
    CHUNK_SACK = 3,          /* a selective acknowledgement */
    CHUNK_NR_SACK = 16,      /* one that can never be taken back */
    CHUNK_FORWARD_TSN = 192, /* says which lost messages will not be sent again */
};

void rtk_bundler_finish(bundler *out) {
    if (out->size == 0) {
        return;
    }
    uint32_t checksum = 0;
    memcpy(out->packet + CHECKSUM_OFFSET, &checksum, sizeof checksum);
    checksum = usrsctp_crc32c(out->packet, out->size);
    memcpy(out->packet + CHECKSUM_OFFSET, &checksum, sizeof checksum);
    out->send(out->self, out->packet, out->size);
    out->size = 0;
}

static bool is_routine_control(uint8_t type) {
    return type == CHUNK_SACK || type == CHUNK_NR_SACK || type == CHUNK_FORWARD_TSN;
}

void rtk_bundler_flush(bundler *out) {
    if (!is_routine_control(out->last_type) ||
        g_get_monotonic_time() - out->started_us >= BUNDLE_WAIT_MS * G_TIME_SPAN_MILLISECOND) {
        rtk_bundler_finish(out);
    }
}

/* Control chunks must come before data. The rare kinds, some of which must, travel alone. */
static bool may_follow(uint8_t earlier, uint8_t later) {
    if (later == CHUNK_DATA) {
        return earlier == CHUNK_DATA || is_routine_control(earlier);
    }
    return is_routine_control(earlier) && is_routine_control(later);
}

static void add_chunk(bundler *out, const uint8_t *header, const uint8_t *chunk, size_t size) {
    if (out->size + size > BUNDLE_SIZE || !may_follow(out->last_type, chunk[0]) ||
        memcmp(out->packet, header, CHECKSUM_OFFSET) != 0) {
        rtk_bundler_finish(out);
    }
    if (SCTP_HEADER_SIZE + size > LARGEST_PACKET) {
        return;
    }
    if (out->size == 0) {
        memcpy(out->packet, header, SCTP_HEADER_SIZE);
        out->size = SCTP_HEADER_SIZE;
        out->started_us = g_get_monotonic_time();
    }
    memcpy(out->packet + out->size, chunk, size);
    out->size += size;
    out->last_type = chunk[0];
}

/* A chunk starts with its type, its flags and a length of 16 bits, and is padded to 4 bytes. */
void rtk_bundler_add(bundler *out, const uint8_t *packet, size_t size) {
    for (size_t start = SCTP_HEADER_SIZE; start + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *chunk = packet + start;
        size_t padded = ((size_t)chunk[2] * 256 + chunk[3] + 3) / 4 * 4;
        if (padded == 0 || padded > size - start) {
            return;
        }
        add_chunk(out, packet, chunk, padded);
        start += padded;
    }
}
