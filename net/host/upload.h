/* A checkpoint or a level on its way to one client, in paced chunks while the match goes on. */
#ifndef RETICK_NET_HOST_UPLOAD_H
#define RETICK_NET_HOST_UPLOAD_H

#include "net/session/blob.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"

/* All zero is none. */
typedef struct upload {
    transfer_purpose purpose;
    uint32_t number;
    blob checkpoint; /* a level is the host's own blob instead */
    uint32_t size, sent, taken;
    uint64_t credit; /* in millionths of a byte */
} upload;

/* Announces a transfer of `size` bytes, in place of any other. */
void rtk_upload_start(upload *sending, peer_link *link, transfer_purpose purpose, uint64_t frame,
                      uint32_t size);
void rtk_upload_stop(upload *sending, const rtk_allocator *allocator);

/* Sends what the window allows, and if it is `paced`, no more than it has `earned`. */
void rtk_upload_send(upload *sending, peer_link *link, const blob *source, bool paced,
                     uint64_t earned);

/* Reads MESSAGE_PROGRESS. False if it is bad. */
bool rtk_upload_read_progress(upload *sending, bit_reader *message);

static inline bool upload_is_taken(const upload *sending) {
    return sending->purpose != TRANSFER_NONE && sending->taken == sending->size;
}

#endif
