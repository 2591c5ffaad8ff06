/* A checkpoint or a level on its way to one client, in paced chunks while the match goes on. */
#ifndef RETICK_NET_HOST_UPLOAD_H
#define RETICK_NET_HOST_UPLOAD_H

#include "net/session/blob.h"
#include "net/session/geometry_supply.h"
#include "net/wire/protocol.h"

/* Bytes that any number of uploads send. They are freed when the last holder lets go. */
typedef struct shared_blob {
    blob bytes;
    baked_set geometry; /* that a client must have before it gets the bytes */
    uint32_t holders;
} shared_blob;

/* Makes one with a single holder if `status` is RTK_OK. It takes over the contents in any case. */
rtk_status rtk_blob_share(rtk_status status, shared_blob contents, const rtk_allocator *allocator,
                          shared_blob **shared);

/* Clears the pointer, which may be null already. */
void rtk_blob_let_go(shared_blob **shared, const rtk_allocator *allocator);

/* All zero is none. */
typedef struct upload {
    transfer_purpose purpose;
    uint32_t number; /* of transfers so far */
    shared_blob *source;
    uint32_t settled; /* see rtk_supply_need_all() */
    pacer pace;
} upload;

/* Announces a transfer, and holds its source. Stop the one before it first. */
void rtk_upload_start(upload *sending, peer_link *link, transfer_purpose purpose, uint64_t frame,
                      shared_blob *source);
void rtk_upload_stop(upload *sending, const rtk_allocator *allocator);

/* Sends the chunks that `rate` bytes a second allow in that time, once their geometry has gone. */
void rtk_upload_send(upload *sending, geometry_supply *supply, uint32_t rate, uint64_t elapsed_us);

/* Reads MESSAGE_PROGRESS. False if it is bad. */
bool rtk_upload_read_progress(upload *sending, bit_reader *message);

static inline bool upload_is_taken(const upload *sending) {
    return sending->source != NULL && sending->pace.taken == sending->source->bytes.count;
}

static inline bool upload_is_checkpoint(const upload *sending) {
    return sending->purpose == TRANSFER_JOIN || sending->purpose == TRANSFER_REPAIR;
}

#endif
