/* Packs the chunks of usrsctp's packets into packets of the right size for a path. It cuts up those
 * that are too large, and joins small ones, so that an update's messages share a datagram with
 * its acknowledgements. RFC 9260 calls that bundling. It fills in the checksums too. */
#ifndef RETICK_NET_WEBRTC_BUNDLER_H
#define RETICK_NET_WEBRTC_BUNDLER_H

#include <retick/transport.h>

enum {
    SCTP_HEADER_SIZE = 12,
    DATA_HEADER_SIZE = 16,
    BUNDLE_SIZE = SCTP_HEADER_SIZE + DATA_HEADER_SIZE + RTK_TRANSPORT_MESSAGE_LIMIT,
    /* One chunk is never cut. Only a report of hundreds of gaps would be larger than a bundle. */
    LARGEST_PACKET = 4096,
    BUNDLE_WAIT_MS = 20, /* time for the next tick's message */
};

typedef struct bundler {
    void (*send)(void *self, const uint8_t *packet, size_t size);
    void *self;
    uint8_t packet[LARGEST_PACKET];
    size_t size;       /* 0 while there is no packet */
    uint8_t last_type; /* of the chunks in it */
    int64_t started_us;
} bundler;

void rtk_bundler_add(bundler *out, const uint8_t *packet, size_t size);

/* Sends the packet that is being filled, if there is one. */
void rtk_bundler_finish(bundler *out);

/* The same, except that acknowledgements wait a little for a message to travel with. After a loss
 * SCTP acknowledges every packet at once, which would double the datagrams. */
void rtk_bundler_flush(bundler *out);

#endif
